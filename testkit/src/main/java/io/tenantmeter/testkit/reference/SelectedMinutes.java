package io.tenantmeter.testkit.reference;

import io.tenantmeter.accounting.report.Selection;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.function.Predicate;

/** A query's choice of minutes, asked one minute at a time. */
record SelectedMinutes(Selection selection) {
  static final long MS = 60_000;

  static long startOfMinute(long timeMs) {
    return Math.floorDiv(timeMs, MS) * MS;
  }

  long fromMs() {
    Instant from = selection.from();
    return from == null ? Long.MIN_VALUE : startOfMinute(from.toEpochMilli());
  }

  long toMs() {
    Instant to = selection.to();
    return to == null ? Long.MAX_VALUE : startOfMinute(to.toEpochMilli() + MS - 1);
  }

  boolean hold(long timeMs) {
    if (timeMs < fromMs() || timeMs >= toMs()) {
      return false;
    }
    ZonedDateTime local = Instant.ofEpochMilli(startOfMinute(timeMs)).atZone(selection.timeZone());
    boolean fromStart = local.getHour() >= selection.startHourOfDay();
    boolean untilEnd = local.getHour() <= selection.endHourOfDay();
    boolean wraps = selection.startHourOfDay() > selection.endHourOfDay();
    return (wraps ? fromStart || untilEnd : fromStart && untilEnd)
        && (selection.daysOfWeek().isEmpty()
            || selection.daysOfWeek().contains(local.getDayOfWeek()));
  }

  /** How much of a stretch lies in selected minutes whose start meets the condition. */
  long overlapMs(long startMs, long endMs, Predicate<Long> condition) {
    long overlapMs = 0;
    for (long minute = startOfMinute(Math.max(startMs, fromMs()));
        minute < Math.min(endMs, toMs());
        minute += MS) {
      if (hold(minute) && condition.test(minute)) {
        overlapMs += Math.min(endMs, minute + MS) - Math.max(startMs, minute);
      }
    }
    return overlapMs;
  }
}
