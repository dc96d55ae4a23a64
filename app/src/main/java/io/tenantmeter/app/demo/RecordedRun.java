package io.tenantmeter.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Two minutes of a real Hadoop 3.5 cluster under the Fair Scheduler. */
final class RecordedRun {
  static final String CLUSTER = "recorded";
  private static final long WEEK_MS = Duration.ofDays(7).toMillis();

  private RecordedRun() {}

  /** Moved back by whole weeks if it would end after {@code now}, as future events are refused. */
  static List<Event> events(Instant now) throws IOException {
    List<Event> events;
    try (InputStream in =
        requireNonNull(RecordedRun.class.getResourceAsStream("recorded-run.jsonl"))) {
      events = new String(in.readAllBytes(), UTF_8).lines().map(EventJson::parse).toList();
    }
    long endMs = events.stream().mapToLong(Event::timeMs).max().orElseThrow();
    long shiftMs = Math.min(0, Math.floorDiv(now.toEpochMilli() - endMs, WEEK_MS)) * WEEK_MS;
    for (Event event : events) {
      if (event instanceof Event.Container container) {
        container.value().setTime(event.timeMs() + shiftMs);
      } else if (event instanceof Event.Snapshot snapshot) {
        snapshot.value().setTime(event.timeMs() + shiftMs);
      }
    }
    return events;
  }
}
