package io.tenantmeter.accounting.query;

import io.tenantmeter.accounting.report.BadQueryException;
import io.tenantmeter.accounting.report.Selection;
import io.tenantmeter.accounting.report.Step;
import io.tenantmeter.accounting.time.Minutes;
import io.tenantmeter.accounting.time.Range;
import io.tenantmeter.accounting.time.Ranges;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;

/** Lays a selection's weekdays and hours, and a series' steps, on the calendar of its zone. */
final class Buckets {
  static final int MAX_WINDOWS = 100_000;

  private final Selection selection;
  private final ZoneId zone;

  Buckets(Selection selection) {
    this.selection = selection;
    this.zone = selection.timeZone();
  }

  /** The query's range, widened to whole minutes, inside the given minutes. */
  Range clip(Range observed) {
    return observed.intersect(
        new Range(
            selection.from() == null ? Long.MIN_VALUE : Minutes.floor(selection.from()),
            selection.to() == null ? Long.MAX_VALUE : Minutes.ceiling(selection.to())));
  }

  /** One bucket, or none if nothing is selected. */
  List<Bucket> whole(Range range) {
    List<Range> selected = selected(range);
    return selected.isEmpty() ? List.of() : List.of(new Bucket(range, selected));
  }

  List<Bucket> steps(Range range, Step step) {
    List<Bucket> buckets = new ArrayList<>();
    for (Range selected : selected(range)) {
      for (long minute = selected.from(); minute < selected.to(); ) {
        Bucket last = buckets.isEmpty() ? null : buckets.get(buckets.size() - 1);
        if (last == null || last.window().to() <= minute) {
          last = new Bucket(window(minute, step), new ArrayList<>(1));
          buckets.add(last);
        }
        if (buckets.size() > MAX_WINDOWS) {
          throw new BadQueryException(
              "step gives more than %d windows; choose a longer step or a shorter range"
                  .formatted(MAX_WINDOWS));
        }
        last.selected().add(last.window().intersect(selected));
        minute = last.window().to();
      }
    }
    return buckets;
  }

  private List<Range> selected(Range range) {
    Ranges selected = new Ranges();
    boolean everyHour = (selection.endHourOfDay() + 1) % 24 == selection.startHourOfDay();
    if (everyHour && selection.daysOfWeek().isEmpty()) {
      selected.add(range);
    } else {
      for (long minute = range.from(); minute < range.to(); ) {
        Range hour = hour(minute);
        if (isSelected(Minutes.start(minute).atZone(zone))) {
          selected.add(hour.intersect(range));
        }
        minute = hour.to();
      }
    }
    return selected.within(range);
  }

  private boolean isSelected(ZonedDateTime time) {
    int start = selection.startHourOfDay();
    int hoursAfterStart = Math.floorMod(time.getHour() - start, 24);
    return hoursAfterStart <= Math.floorMod(selection.endHourOfDay() - start, 24)
        && (selection.daysOfWeek().isEmpty()
            || selection.daysOfWeek().contains(time.getDayOfWeek()));
  }

  private Range window(long minute, Step step) {
    LocalDate date = LocalDate.ofInstant(Minutes.start(minute), zone);
    return switch (step) {
      case MINUTE -> Range.of(minute);
      case HOUR -> hour(minute);
      case DAY -> days(minute, date, date.plusDays(1));
      case MONTH -> days(minute, date.withDayOfMonth(1), date.withDayOfMonth(1).plusMonths(1));
    };
  }

  private Range days(long minute, LocalDate first, LocalDate next) {
    long to = Minutes.ceiling(next.atStartOfDay(zone).toInstant());
    // Where clocks go back across midnight, a minute can follow the start of the next day.
    return new Range(
        Minutes.ceiling(first.atStartOfDay(zone).toInstant()), Math.max(to, minute + 1));
  }

  /** The local hour around a minute, cut short where the clocks change inside it. */
  private Range hour(long minute) {
    Instant time = Minutes.start(minute);
    ZoneRules rules = zone.getRules();
    long from = minute - time.atZone(zone).getMinute();
    ZoneOffsetTransition before = rules.previousTransition(time.plusSeconds(1));
    ZoneOffsetTransition after = rules.nextTransition(time);
    return new Range(
        before == null ? from : Math.max(from, Minutes.ceiling(before.getInstant())),
        after == null ? from + 60 : Math.min(from + 60, Minutes.ceiling(after.getInstant())));
  }
}
