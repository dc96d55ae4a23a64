package io.tenantmeter.sources.yarn.log;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the local times at the start of one log's lines. In the hour that repeats when clocks go
 * back, a time is in the first pass until the log itself steps back.
 */
final class LogClock {
  static final long NO_TIME = Long.MIN_VALUE;

  /** Threads write a little out of order; only the clock goes back by more than this. */
  private static final long STEP_BACK_MS = 60_000;

  private static final int ISO_MINUTE_CHARS = "2026-01-31 23:59".length();
  private static final int CONSOLE_MINUTE_CHARS = "26/01/31 23:59".length();

  private final ZoneRules rules;
  private String minuteText = "\n";
  private long localMinuteMs;
  private long firstOffsetMs;
  private long secondOffsetMs;
  private long previousMs = NO_TIME;
  private boolean secondPass;
  private int end;

  LogClock(ZoneId zone, boolean startsInSecondPass) {
    this.rules = zone.getRules();
    this.secondPass = startsInSecondPass;
  }

  /** The time that starts the line in epoch milliseconds, or {@link #NO_TIME}. */
  long read(String line) {
    if (!line.startsWith(minuteText) && !readMinute(line)) {
      return NO_TIME;
    }
    end = minuteText.length() + 3;
    int seconds = digits(line, end - 2, 2);
    if (seconds < 0) {
      return NO_TIME;
    }
    long localMs = localMinuteMs + seconds * 1000L + readMillis(line);
    if (end < line.length() && line.charAt(end) != ' ') {
      ZoneOffset stated = readOffset(line);
      if (stated != null) {
        return localMs - stated.getTotalSeconds() * 1000L;
      }
    }
    long firstPassMs = localMs - firstOffsetMs;
    if (!inRepeatedHour()) {
      secondPass = false;
    } else if (previousMs != NO_TIME && firstPassMs < previousMs - STEP_BACK_MS) {
      secondPass = true;
    }
    previousMs = secondPass ? localMs - secondOffsetMs : firstPassMs;
    return previousMs;
  }

  /** Where the last time that was read ends in its line. */
  int end() {
    return end;
  }

  boolean inRepeatedHour() {
    return firstOffsetMs != secondOffsetMs;
  }

  boolean inSecondPass() {
    return secondPass;
  }

  /** How far clocks go back at the last time that was read; 0 outside the repeated hour. */
  long repeatMs() {
    return firstOffsetMs - secondOffsetMs;
  }

  private boolean readMinute(String line) {
    int year = digits(line, 0, 4);
    int chars = ISO_MINUTE_CHARS;
    if (year < 0) {
      if (digits(line, 0, 2) < 0 || !line.startsWith("/", 2)) {
        return false;
      }
      year = 2000 + digits(line, 0, 2);
      chars = CONSOLE_MINUTE_CHARS;
    }
    LocalDateTime minute;
    try {
      minute =
          LocalDateTime.of(
              year,
              digits(line, chars - 11, 2),
              digits(line, chars - 8, 2),
              digits(line, chars - 5, 2),
              digits(line, chars - 2, 2));
    } catch (DateTimeException e) {
      return false;
    }
    minuteText = line.substring(0, chars);
    localMinuteMs = minute.toEpochSecond(ZoneOffset.UTC) * 1000;
    List<ZoneOffset> offsets = rules.getValidOffsets(minute);
    firstOffsetMs = rules.getOffset(minute).getTotalSeconds() * 1000L;
    secondOffsetMs = offsets.size() == 2 ? offsets.get(1).getTotalSeconds() * 1000L : firstOffsetMs;
    return true;
  }

  private int readMillis(String line) {
    int millis = digits(line, end + 1, 3);
    if (millis < 0 || (line.charAt(end) != ',' && line.charAt(end) != '.')) {
      return 0;
    }
    end += 4;
    while (digits(line, end, 1) >= 0) {
      end++;
    }
    return millis;
  }

  private @Nullable ZoneOffset readOffset(String line) {
    int space = line.indexOf(' ', end);
    try {
      return ZoneOffset.of(line.substring(end, space < 0 ? line.length() : space));
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The number in {@code count} digits, or -1. */
  private static int digits(String line, int from, int count) {
    if (from + count > line.length()) {
      return -1;
    }
    int value = 0;
    for (int at = from; at < from + count; at++) {
      int digit = line.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
