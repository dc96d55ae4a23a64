package io.tenantmeter.benchmarks;

import java.util.Collection;

/** Percentiles by nearest rank. */
record Latencies(int count, double p50Ms, double p95Ms, double p99Ms, double maxMs) {
  static Latencies of(Collection<Long> nanos) {
    long[] sorted = nanos.stream().mapToLong(Long::longValue).sorted().toArray();
    return new Latencies(
        sorted.length,
        rankMs(sorted, 50),
        rankMs(sorted, 95),
        rankMs(sorted, 99),
        rankMs(sorted, 100));
  }

  private static double rankMs(long[] sorted, int percent) {
    int rank = (int) Math.ceil(sorted.length * (double) percent / 100);
    return Benchmark.rounded(sorted[rank - 1] / 1e6);
  }
}
