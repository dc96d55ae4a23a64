package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The earliest minute that changed within the settling period, from a bounded list of notes. */
final class RecentChanges {
  /** Notes are dated to this part of the period, and upwards, so nothing is final early. */
  private static final int STEPS = 64;

  /** From the wall-clock time of a change to the earliest minute that changed then. */
  private final NavigableMap<Long, Long> minuteByWallMs = new TreeMap<>();

  void note(long minute, long wallMs, Duration settlingPeriod) {
    long stepMs = Math.max(1, settlingPeriod.toMillis() / STEPS);
    minuteByWallMs.merge((wallMs + stepMs - 1) / stepMs * stepMs, minute, Math::min);
    forgetSettled(wallMs, settlingPeriod);
  }

  /** Every minute before this one is unchanged for the settling period. */
  long settledBefore(long wallMs, Duration settlingPeriod) {
    forgetSettled(wallMs, settlingPeriod);
    return minuteByWallMs.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
  }

  void write(ByteWriter out) {
    out.unsigned(minuteByWallMs.size());
    minuteByWallMs.forEach((wallMs, minute) -> out.unsigned(wallMs).unsigned(minute));
  }

  void read(ByteReader in) {
    for (int left = in.count(); left > 0; left--) {
      minuteByWallMs.put(in.unsigned(), in.unsigned());
    }
  }

  private void forgetSettled(long wallMs, Duration settlingPeriod) {
    minuteByWallMs.headMap(wallMs - settlingPeriod.toMillis(), true).clear();
  }
}
