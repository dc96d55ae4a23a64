package io.tenantmeter.benchmarks.load;

import java.time.Instant;

/**
 * A simulated cluster.
 *
 * @param containers live at any time
 * @param samplePeriodMs between two usage samples of a container, which lives for 12 on average
 */
public record Shape(
    String cluster,
    int containers,
    int queues,
    int users,
    long startMs,
    long samplePeriodMs,
    long snapshotPeriodMs) {
  /** A Monday's midnight. */
  public static final long START_MS = Instant.parse("2026-03-02T00:00:00Z").toEpochMilli();

  /** Each container gives this many events in a sample period: 12 samples and 3 life events. */
  public static final double EVENTS_PER_SAMPLE = 1.25;

  /** 200 queues, 2,000 users, a sample a minute and a snapshot every 15 seconds. */
  public static Shape usual(int containers) {
    return new Shape("production", containers, 200, 2000, START_MS, 60_000, 15_000);
  }

  public Shape named(String name) {
    return new Shape(name, containers, queues, users, startMs, samplePeriodMs, snapshotPeriodMs);
  }

  public Shape timed(long newStartMs, long newSamplePeriodMs) {
    return new Shape(
        cluster, containers, queues, users, newStartMs, newSamplePeriodMs, snapshotPeriodMs);
  }

  /** Leaves come in tens under a parent. */
  String queueName(int index) {
    return "root.department" + index / 10 + ".team" + index;
  }
}
