package io.tenantmeter.testkit.history;

import io.tenantmeter.testkit.Dice;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Times that often tie, and often lie on or beside the edge of a window. */
final class Timeline {
  /** Changes of the clock in several zones, the ends of months and of a year, and a leap day. */
  private static final List<String> CENTRES =
      List.of(
          "2024-11-03T06:00:00Z",
          "2024-03-10T07:00:00Z",
          "2024-10-27T01:00:00Z",
          "2024-04-06T15:00:00Z",
          "2024-10-05T15:30:00Z",
          "2024-03-01T00:00:00Z",
          "2025-01-01T00:00:00Z",
          "2024-06-30T18:15:00Z",
          "2024-07-17T09:41:13.250Z");

  private final Dice dice;
  private final long startMs;
  private final long lengthMs;
  private final List<Long> givenMs = new ArrayList<>();

  Timeline(Dice dice, Duration length) {
    this.dice = dice;
    lengthMs = length.toMillis();
    startMs = Instant.parse(dice.oneOf(CENTRES)).toEpochMilli() - dice.below(lengthMs);
  }

  long any() {
    return !givenMs.isEmpty() && dice.chance(0.2)
        ? dice.oneOf(givenMs)
        : give(startMs + dice.below(lengthMs));
  }

  /** From the same millisecond to half the history later. */
  long after(long timeMs) {
    long laterMs =
        timeMs + dice.below(dice.oneOf(2L, 5_000L, 150_000L, lengthMs / 8, lengthMs / 2));
    return Math.max(timeMs, give(laterMs));
  }

  private long give(long timeMs) {
    long unitMs = dice.oneOf(1L, 1L, 1L, 1_000L, 60_000L, 60_000L, 900_000L, 3_600_000L);
    long edgeMs = unitMs > lengthMs ? timeMs : timeMs - timeMs % unitMs;
    long chosenMs = edgeMs + dice.oneOf(0, 0, 0, 0, 1, -1);
    givenMs.add(chosenMs);
    return chosenMs;
  }
}
