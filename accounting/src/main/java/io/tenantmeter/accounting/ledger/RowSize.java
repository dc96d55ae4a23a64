package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.time.Range;
import java.util.List;

/** The lengths of stored windows, in UTC. Every zone's hours begin on a quarter-hour. */
public enum RowSize {
  MINUTE(1),
  QUARTER(15),
  HOUR(60),
  DAY(1440);

  static final List<RowSize> COARSE = List.of(QUARTER, HOUR, DAY);

  private final int minutes;

  RowSize(int minutes) {
    this.minutes = minutes;
  }

  public int minutes() {
    return minutes;
  }

  RowSize finer() {
    return switch (this) {
      case MINUTE, QUARTER -> MINUTE;
      case HOUR -> QUARTER;
      case DAY -> HOUR;
    };
  }

  long floor(long minute) {
    return minute - Math.floorMod(minute, minutes);
  }

  long ceiling(long minute) {
    return floor(minute + minutes - 1);
  }

  /** The whole windows that touch a range. */
  Range around(Range range) {
    return new Range(floor(range.from()), ceiling(range.to()));
  }
}
