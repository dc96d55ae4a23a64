package io.tenantmeter.schemas;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** Reads an event's time from ISO-8601 with an offset. */
final class IsoTime {
  private static final DateTimeFormatter ANY_OFFSET =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][XX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);
  private static final String SECONDS = "0000-00-00T00:00:00Z";
  private static final String MILLISECONDS = "0000-00-00T00:00:00.000Z";

  private IsoTime() {}

  static long epochMs(String text) {
    // The formatter costs more than all the rest of an event, so the two usual forms go round it.
    if (hasForm(text, SECONDS)) {
      return utcSeconds(text) * 1000;
    }
    if (hasForm(text, MILLISECONDS)) {
      return utcSeconds(text) * 1000 + digits(text, 20, 23);
    }
    return OffsetDateTime.parse(text.replace(' ', 'T'), ANY_OFFSET).toInstant().toEpochMilli();
  }

  private static boolean hasForm(String text, String form) {
    if (text.length() != form.length()) {
      return false;
    }
    for (int at = 0; at < form.length(); at++) {
      char found = text.charAt(at);
      if (form.charAt(at) == '0' ? found < '0' || found > '9' : found != form.charAt(at)) {
        return false;
      }
    }
    return true;
  }

  private static long utcSeconds(String text) {
    return LocalDateTime.of(
            digits(text, 0, 4),
            digits(text, 5, 7),
            digits(text, 8, 10),
            digits(text, 11, 13),
            digits(text, 14, 16),
            digits(text, 17, 19))
        .toEpochSecond(ZoneOffset.UTC);
  }

  private static int digits(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
