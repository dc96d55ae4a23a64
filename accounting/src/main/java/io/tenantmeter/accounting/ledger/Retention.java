package io.tenantmeter.accounting.ledger;

import java.time.Duration;

/**
 * How long a server keeps what. Periods count back from a cluster's latest event, except the
 * settling period, which is wall-clock time. Rows expire only once they are final.
 */
public record Retention(
    Duration correctionPeriod, Duration settlingPeriod, Duration minuteRows, Duration coarseRows) {
  public static final Retention DEFAULT =
      new Retention(
          Duration.ofDays(35), Duration.ofDays(7), Duration.ofDays(35), Duration.ofDays(3 * 366));
}
