package io.tenantmeter.server.api;

import io.tenantmeter.accounting.report.BadQueryException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a query's range in any of its spellings, on the calendar of the query's zone. */
final class RangeParser {
  /** A half-open range; null is no bound. */
  record Range(@Nullable Instant from, @Nullable Instant to) {}

  private static final Instant EARLIEST_EPOCH = Instant.parse("1980-01-01T00:00:00Z");
  private static final Instant LATEST_EPOCH = Instant.parse("9999-12-31T23:59:59Z");
  private static final Pattern LENGTH = Pattern.compile("([1-9]\\d{0,4}) ?([mhdw])");

  // A plus sign that was not escaped in a URL arrives as a space.
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:[t ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)"
              + "(z|[-+ ]\\d\\d(?::?\\d\\d)?)?)?");

  private final Parameters parameters;
  private final ZonedDateTime now;

  RangeParser(Parameters parameters, ZonedDateTime now) {
    this.parameters = parameters;
    this.now = now;
  }

  Range range() {
    List<String> given =
        Stream.of("month", "day", "last", "from", "to")
            .filter(name -> parameters.text(name) != null)
            .toList();
    if (given.size() > 1 && !given.equals(List.of("from", "to"))) {
      throw new BadQueryException(
          "%s cannot be combined with %s"
              .formatted(parameters.spell(given.get(0)), parameters.spell(given.get(1))));
    }
    return switch (given.isEmpty() ? "from" : given.get(0)) {
      case "month" -> read("month", "a month such as 2026-03", this::month);
      case "day" -> read("day", "today, yesterday or a date such as 2026-03-02", this::day);
      case "last" -> read("last", "a length such as 90m, 24h, 7d or 4w", this::last);
      default -> new Range(bound("from"), bound("to"));
    };
  }

  private <T> T read(String name, String expected, Function<String, T> reader) {
    String value = parameters.required(name);
    try {
      return reader.apply(value.strip().toLowerCase(Locale.ROOT));
    } catch (DateTimeException e) {
      throw parameters.invalid(name, expected, value);
    }
  }

  private Range month(String text) {
    LocalDate first =
        YearMonth.parse(match(Pattern.compile("\\d{4}-\\d\\d"), text).group()).atDay(1);
    return new Range(startOf(first), startOf(first.plusMonths(1)));
  }

  private Range day(String text) {
    LocalDate date = date(text);
    return new Range(startOf(date), startOf(date.plusDays(1)));
  }

  private Range last(String text) {
    if (parameters.required("last").strip().endsWith("M")) {
      throw new BadQueryException(
          parameters.spell("last") + ": M could mean minutes or months; use m, d or w");
    }
    Matcher length = match(LENGTH, text);
    ChronoUnit unit =
        switch (length.group(2)) {
          case "m" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          case "d" -> ChronoUnit.DAYS;
          default -> ChronoUnit.WEEKS;
        };
    // Ends with the current minute, so that widening adds nothing to the length.
    ZonedDateTime end = now.truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
    return new Range(end.minus(Long.parseLong(length.group(1)), unit).toInstant(), end.toInstant());
  }

  private @Nullable Instant bound(String name) {
    if (parameters.text(name) == null) {
      return null;
    }
    return read(
        name,
        "a time such as 2026-03-02T10:00:00Z, a date such as 2026-03-02, epoch milliseconds,"
            + " now, today or yesterday",
        text -> instant(name, text));
  }

  private Instant instant(String name, String text) {
    if (text.equals("now")) {
      return now.toInstant();
    }
    if (text.matches("\\d{1,18}")) {
      return epoch(name, text);
    }
    Matcher parts = DATE_TIME.matcher(text);
    if (!parts.matches() || parts.group(2) == null) {
      return startOf(date(text));
    }
    LocalDateTime local = LocalDate.parse(parts.group(1)).atTime(LocalTime.parse(parts.group(2)));
    String offset = parts.group(3);
    if (offset != null) {
      return local.toInstant(ZoneOffset.of(offset.replace(' ', '+').toUpperCase(Locale.ROOT)));
    }
    List<ZoneOffset> offsets = now.getZone().getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw new BadQueryException(
          "%s: the clock change in %s %s %s; add an offset such as +01:00"
              .formatted(
                  parameters.spell(name),
                  now.getZone(),
                  offsets.isEmpty() ? "skips" : "repeats",
                  local));
    }
    return local.toInstant(offsets.get(0));
  }

  private Instant epoch(String name, String digits) {
    Instant time = Instant.ofEpochMilli(Long.parseLong(digits));
    if (time.isAfter(LATEST_EPOCH)) {
      throw parameters.invalid(name, "epoch milliseconds before the year 10000", digits);
    }
    if (time.isBefore(EARLIEST_EPOCH) && !time.equals(Instant.EPOCH)) {
      throw new BadQueryException(
          "%s: %s looks like seconds; give epoch milliseconds or a date such as 2026-03-02"
              .formatted(parameters.spell(name), digits));
    }
    return time;
  }

  private LocalDate date(String text) {
    return switch (text) {
      case "today" -> now.toLocalDate();
      case "yesterday" -> now.toLocalDate().minusDays(1);
      default -> LocalDate.parse(match(DATE_TIME, text).group());
    };
  }

  private Instant startOf(LocalDate date) {
    return date.atStartOfDay(now.getZone()).toInstant();
  }

  private static Matcher match(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new DateTimeException(text);
    }
    return matcher;
  }
}
