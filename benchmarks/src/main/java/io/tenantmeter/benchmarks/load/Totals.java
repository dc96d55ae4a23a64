package io.tenantmeter.benchmarks.load;

/** What a whole cluster's rows add up to. */
public record Totals(long containersStarted, double vcoreSeconds, double usedVcoreSeconds) {
  public static final Totals NONE = new Totals(0, 0, 0);

  public Totals plus(Totals other) {
    return new Totals(
        containersStarted + other.containersStarted,
        vcoreSeconds + other.vcoreSeconds,
        usedVcoreSeconds + other.usedVcoreSeconds);
  }
}
