package io.tenantmeter.accounting.ledger;

import java.util.function.BooleanSupplier;

/** How much a ledger does in one call. It decides when things happen, never what they come to. */
public interface WorkSchedule {
  /** Begins a slice of work; the result is true for as long as the slice lasts. */
  BooleanSupplier slice();

  /** Minutes from this one on are left for later, since more of their deltas are on the way. */
  long watermarkMinute(String cluster);

  /** Whether to publish the hour that is still filling. */
  boolean refreshOpenHour();
}
