package io.tenantmeter.accounting.sweep;

import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.sums.Measure;
import io.tenantmeter.accounting.sums.Sums;
import java.util.Arrays;

/**
 * The whole numbers that nearly every change adds to, as integers. A busy account has thousands of
 * changes between two cuts, and this way its row of sums is touched once.
 */
final class Integrals {
  private static final int ALLOCATED = 0;
  private static final int CONTENDED_ALLOCATED = 4;

  long contendedAtMaxMs;
  long contendedBelowFairShareMs;
  long aboveFairShareMs;

  private long ranMs;
  private long contentionMs;
  private long contendedClusterFullMs;
  private long peakMilliVcores;
  private long peakMilliMb;

  /** For each of two measures and each resource, the high and the low half of 128 bits. */
  private final long[] products = new long[8];

  void addHeld(Gauges gauges, long lengthMs) {
    ranMs += gauges.running() > 0 ? lengthMs : 0;
    peakMilliVcores = Math.max(peakMilliVcores, gauges.allocatedMilli(Resource.CPU));
    peakMilliMb = Math.max(peakMilliMb, gauges.allocatedMilli(Resource.MEMORY));
    addProducts(ALLOCATED, gauges, lengthMs);
  }

  void addContended(Gauges gauges, long lengthMs, long clusterFullMs) {
    contentionMs += lengthMs;
    contendedClusterFullMs += clusterFullMs;
    addProducts(CONTENDED_ALLOCATED, gauges, lengthMs);
  }

  /** Adds them to a row, and starts anew. */
  void moveTo(Sums sums) {
    sums.add(Measure.RAN_MS, (double) ranMs);
    sums.add(Measure.CONTENTION_MS, (double) contentionMs);
    sums.add(Measure.CONTENDED_CLUSTER_FULL_MS, (double) contendedClusterFullMs);
    sums.add(Measure.CONTENDED_AT_MAX_MS, (double) contendedAtMaxMs);
    sums.add(Measure.CONTENDED_BELOW_FAIR_SHARE_MS, (double) contendedBelowFairShareMs);
    sums.add(Measure.ABOVE_FAIR_SHARE_MS, (double) aboveFairShareMs);
    sums.raise(Measure.PEAK, Resource.CPU, (double) peakMilliVcores);
    sums.raise(Measure.PEAK, Resource.MEMORY, (double) peakMilliMb);
    moveProducts(ALLOCATED, Measure.ALLOCATED, sums);
    moveProducts(CONTENDED_ALLOCATED, Measure.CONTENDED_ALLOCATED, sums);
    ranMs = 0;
    contentionMs = 0;
    contendedClusterFullMs = 0;
    contendedAtMaxMs = 0;
    contendedBelowFairShareMs = 0;
    aboveFairShareMs = 0;
    peakMilliVcores = 0;
    peakMilliMb = 0;
    Arrays.fill(products, 0);
  }

  private void addProducts(int at, Gauges gauges, long lengthMs) {
    addProduct(at, gauges.allocatedMilli(Resource.CPU), lengthMs);
    addProduct(at + 2, gauges.allocatedMilli(Resource.MEMORY), lengthMs);
  }

  /** Ignores a negative value, as {@link Sums} does. */
  private void addProduct(int at, long value, long lengthMs) {
    if (value > 0) {
      long before = products[at + 1];
      long low = before + value * lengthMs;
      long carry = Long.compareUnsigned(low, before) < 0 ? 1 : 0;
      products[at] += Math.multiplyHigh(value, lengthMs) + carry;
      products[at + 1] = low;
    }
  }

  /** In three parts, each of which a double holds exactly. */
  private void moveProducts(int start, Measure measure, Sums sums) {
    for (int index = 0; index < 2; index++) {
      Resource resource = Resource.BOTH.get(index);
      long low = products[start + 2 * index + 1];
      sums.add(measure, resource, (double) products[start + 2 * index] * 0x1p64, 1);
      sums.add(measure, resource, (double) (low >>> 52) * 0x1p52, 1);
      sums.add(measure, resource, (double) (low & ((1L << 52) - 1)), 1);
    }
  }
}
