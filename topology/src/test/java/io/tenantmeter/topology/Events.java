package io.tenantmeter.topology;

import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import java.time.Duration;
import java.time.Instant;

/** Short ways to write the events of a test. Every container is user u's, with 1,024 MB. */
public final class Events {
  public static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
  public static final String CLUSTER = Event.DEFAULT_CLUSTER;

  private Events() {}

  public static Instant minute(long minutes) {
    return START.plus(Duration.ofMinutes(minutes));
  }

  public static Instant day(long days) {
    return START.plus(Duration.ofDays(days));
  }

  public static Event heartbeat(Instant time) {
    return event("HEARTBEAT", time, "");
  }

  public static Event requested(Instant time, String id, String queue, int vcores) {
    return event("REQUESTED", time, owner(id, queue, vcores));
  }

  public static Event allocated(Instant time, String id, String queue, int vcores) {
    return event("ALLOCATED", time, owner(id, queue, vcores));
  }

  public static Event released(Instant time, String id) {
    return event("RELEASED", time, ",'containerId':'%s'".formatted(id));
  }

  /** One vcore used of two. */
  public static Event usage(Instant time, String id, String queue, long periodMs) {
    return event("USAGE", time, owner(id, queue, 2) + ",'usedVcores':1,'periodMs':" + periodMs);
  }

  /** Of a cluster with 10 vcores and 102,400 MB. The queues are JSON, in single quotes. */
  public static Event snapshot(Instant time, String queues) {
    return event(
        "SNAPSHOT", time, ",'capacity':{'vcores':10,'memoryMb':102400},'queues':[" + queues + "]");
  }

  public static TenantRow row(Report report, String tenant) {
    return report.tenants().stream()
        .filter(row -> row.tenantName().equals(tenant))
        .findAny()
        .orElseThrow();
  }

  private static String owner(String id, String queue, int vcores) {
    return ",'containerId':'%s','queue':'%s','user':'u','vcores':%d,'memoryMb':1024"
        .formatted(id, queue, vcores);
  }

  private static Event event(String type, Instant time, String rest) {
    String json = "{'type':'%s','time':%d%s}".formatted(type, time.toEpochMilli(), rest);
    return EventJson.parse(json.replace('\'', '"'));
  }
}
