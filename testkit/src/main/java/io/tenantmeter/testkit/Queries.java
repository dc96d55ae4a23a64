package io.tenantmeter.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Selection;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.schemas.Event;
import java.net.URLEncoder;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Queries for tests: read from a case, drawn at random, and spelled for HTTP. */
public final class Queries {
  /** Everything, for each of the three kinds of row. */
  public static final List<Query> WHOLE =
      List.of(
          Query.ALL,
          new Query(Selection.ALL, TenantType.POOL, true),
          new Query(Selection.ALL, TenantType.USER, false));

  /** Whole, half and quarter-hour offsets; clocks that change by half an hour, and at midnight. */
  private static final List<String> ZONES =
      List.of(
          "UTC",
          "America/New_York",
          "Europe/Berlin",
          "Asia/Kolkata",
          "Asia/Kathmandu",
          "Australia/Lord_Howe",
          "Pacific/Chatham",
          "America/St_Johns",
          "America/Havana",
          "Pacific/Kiritimati",
          "-03:07");

  private Queries() {}

  /** The whole-time queries, then random ones whose bounds lie in and around the events. */
  public static List<Query> around(List<Event> events, long seed, int randomCount) {
    Dice dice = new Dice(seed);
    List<Query> queries = new ArrayList<>(WHOLE);
    for (int i = 0; i < randomCount; i++) {
      TenantType type = dice.chance(0.3) ? TenantType.USER : TenantType.POOL;
      queries.add(new Query(selection(dice, events), type, dice.chance(0.5)));
    }
    return queries;
  }

  /** The query string of the report route, without the question mark. */
  public static String toParameters(Query query) {
    Selection selection = query.selection();
    List<String> parts = new ArrayList<>();
    if (selection.from() != null) {
      parts.add("from=" + selection.from());
    }
    if (selection.to() != null) {
      parts.add("to=" + selection.to());
    }
    selection.daysOfWeek().forEach(day -> parts.add("daysOfWeek=" + day.getValue()));
    parts.add("startHourOfDay=" + selection.startHourOfDay());
    parts.add("endHourOfDay=" + selection.endHourOfDay());
    parts.add("timeZone=" + URLEncoder.encode(selection.timeZone().getId(), UTF_8));
    parts.add("tenantType=" + query.tenantType());
    parts.add("rollup=" + query.rollup());
    return String.join("&", parts);
  }

  static Query fromJson(JsonNode json) {
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    json.path("daysOfWeek").forEach(day -> days.add(DayOfWeek.of(day.intValue())));
    Selection selection =
        new Selection(
            json.has("from") ? Instant.parse(json.path("from").asText()) : null,
            json.has("to") ? Instant.parse(json.path("to").asText()) : null,
            days,
            json.path("startHourOfDay").asInt(0),
            json.path("endHourOfDay").asInt(23),
            ZoneId.of(json.path("timeZone").asText("UTC")));
    return new Query(
        selection,
        TenantType.valueOf(json.path("tenantType").asText("POOL")),
        json.path("rollup").asBoolean());
  }

  private static Selection selection(Dice dice, List<Event> events) {
    long oneMs = bound(dice, events);
    long otherMs = bound(dice, events);
    ZoneId zone = ZoneId.of(dice.oneOf(ZONES));
    // Filters start from a time that has an event, or most would select nothing.
    ZonedDateTime busy = Instant.ofEpochMilli(dice.oneOf(events).timeMs()).atZone(zone);
    boolean byHour = dice.chance(0.5);
    return new Selection(
        dice.chance(0.6) ? Instant.ofEpochMilli(Math.min(oneMs, otherMs)) : null,
        dice.chance(0.6) ? Instant.ofEpochMilli(Math.max(oneMs, otherMs)) : null,
        dice.chance(0.3)
            ? EnumSet.of(busy.getDayOfWeek(), DayOfWeek.of(dice.between(1, 7)))
            : Set.of(),
        byHour ? (busy.getHour() + dice.oneOf(0, 0, 1, 23, 15)) % 24 : 0,
        byHour ? (busy.getHour() + dice.oneOf(0, 0, 1, 23, 5)) % 24 : 23,
        zone);
  }

  private static long bound(Dice dice, List<Event> events) {
    long timeMs = dice.oneOf(events).timeMs();
    timeMs += dice.oneOf(0, 0, 1, -1, 60_000, -60_000, dice.between(-7_200_000, 7_200_000));
    return timeMs - timeMs % dice.oneOf(1, 1, 60_000, 900_000, 3_600_000);
  }
}
