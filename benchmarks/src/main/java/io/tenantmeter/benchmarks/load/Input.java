package io.tenantmeter.benchmarks.load;

import java.util.Locale;

/** Whose events a simulated cluster's are like. */
public enum Input {
  /** The easy case: consecutive ids, one size for each application, and perfect order. */
  UNIFORM(60_000, 60),
  /** The YARN collectors as YARN comes: no requests, and one sample for a container's life. */
  YARN(60_000, 60),
  /** The same with use from the NodeManagers' logs. */
  YARN_3S(3000, 60),
  /** Random ids, and few pods for each application. */
  YUNIKORN(60_000, 6);

  final long samplePeriodMs;
  final int largestApplication;

  Input(long samplePeriodMs, int largestApplication) {
    this.samplePeriodMs = samplePeriodMs;
    this.largestApplication = largestApplication;
  }

  /** Several sizes in an application, pending counts in snapshots, late and repeated events. */
  boolean isFromCollector() {
    return this != UNIFORM;
  }

  boolean hasRequests() {
    return this == UNIFORM || this == YUNIKORN;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
