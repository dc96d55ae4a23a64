package io.tenantmeter.benchmarks.load;

/** What a whole cluster's rows add up to. */
public record ClusterTotals(long containersStarted, double vcoreSeconds, double usedVcoreSeconds) {
  public static final ClusterTotals NONE = new ClusterTotals(0, 0, 0);

  public ClusterTotals plus(ClusterTotals other) {
    return new ClusterTotals(
        containersStarted + other.containersStarted,
        vcoreSeconds + other.vcoreSeconds,
        usedVcoreSeconds + other.usedVcoreSeconds);
  }
}
