package io.tenantmeter.benchmarks.load;

import java.time.Instant;

/** A simulated cluster. */
public record Shape(String cluster, Input input, Population population, Timing timing) {
  /** A Monday's midnight. */
  public static final long START_MS = Instant.parse("2026-03-02T00:00:00Z").toEpochMilli();

  /** Each container gives this many events in a sample period: 12 samples and 3 life events. */
  public static final double EVENTS_PER_SAMPLE = 1.25;

  /**
   * Who runs what.
   *
   * @param containers live at any time
   * @param largestApplication in containers, below 100; the smallest has a sixth as many
   */
  public record Population(int containers, int queues, int users, int largestApplication) {
    /** Leaves come in tens under a parent. */
    String queueName(int index) {
      return "root.department" + index / 10 + ".team" + index;
    }
  }

  /**
   * When things happen.
   *
   * @param samplePeriodMs between two samples of a container
   * @param tickMs events lie a whole number of these after the start
   */
  public record Timing(long startMs, long samplePeriodMs, long snapshotPeriodMs, long tickMs) {}

  /** 200 queues, 2,000 users, a sample a minute and a snapshot every 15 seconds. */
  public static Shape usual(int containers) {
    return of(Input.UNIFORM, containers);
  }

  /** The same with the given input's applications and samples. */
  public static Shape of(Input input, int containers) {
    return of(input, containers, input.largestApplication);
  }

  public static Shape of(Input input, int containers, int largestApplication) {
    return new Shape(
        "production",
        input,
        new Population(containers, 200, 2000, largestApplication),
        new Timing(START_MS, input.samplePeriodMs, 15_000, 1));
  }

  public Shape named(String name) {
    return new Shape(name, input, population, timing);
  }

  public Shape timed(long startMs, long samplePeriodMs) {
    return new Shape(
        cluster,
        input,
        population,
        new Timing(startMs, samplePeriodMs, timing.snapshotPeriodMs, timing.tickMs));
  }

  public int containers() {
    return population.containers;
  }
}
