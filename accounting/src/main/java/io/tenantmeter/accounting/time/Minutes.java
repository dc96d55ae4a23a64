package io.tenantmeter.accounting.time;

import java.time.Instant;

/** A minute is named by its number since the epoch. */
public final class Minutes {
  public static final int MINUTE_MS = 60_000;

  private Minutes() {}

  public static long of(long timeMs) {
    return Math.floorDiv(timeMs, MINUTE_MS);
  }

  public static long floor(Instant time) {
    return Math.floorDiv(time.getEpochSecond(), 60);
  }

  public static long ceiling(Instant time) {
    boolean whole = time.getNano() == 0 && time.getEpochSecond() % 60 == 0;
    return floor(time) + (whole ? 0 : 1);
  }

  public static Instant start(long minute) {
    return Instant.ofEpochSecond(minute * 60);
  }
}
