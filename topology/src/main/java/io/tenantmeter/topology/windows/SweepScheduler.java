package io.tenantmeter.topology.windows;

import io.tenantmeter.accounting.ledger.Ledger;
import io.tenantmeter.accounting.ledger.WorkSchedule;
import io.tenantmeter.topology.messages.DeltaMessage;
import io.tenantmeter.topology.progress.InstanceProgress;
import java.time.Clock;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Decides when a ledger works and for how long, so that reading input is never crowded out. */
final class SweepScheduler implements WorkSchedule {
  private static final long SLICE_NANOS = Duration.ofMillis(150).toNanos();

  /** Each sweep of a live minute publishes its rows again, so it is not done for every poll. */
  private static final long MIN_REST_MS = 250;

  /** A live minute is swept whole each time; it may take a quarter of the thread, within limits. */
  private static final long REST_PER_WORK = 3;

  private static final long MAX_REST_MS = 750;
  private static final long OPEN_HOUR_EVERY_MS = 10_000;
  private static final long QUIET_MS = 1200;

  private final Clock clock;
  private final InstanceProgress progress;
  private final Watermarks watermarks = new Watermarks();
  private long startMs;
  private long restUntilMs;
  private long heardMs;
  private long openHourMs;
  private boolean refreshOpenHour;

  SweepScheduler(Clock clock, InstanceProgress progress) {
    this.progress = progress;
    this.clock = clock;
  }

  void note(DeltaMessage.NewDeltas deltas) {
    heardMs = clock.millis();
    watermarks.note(deltas, heardMs);
  }

  /** Tells whether a round of work is due. */
  boolean begin() {
    startMs = clock.millis();
    // The second test lets work go on if the clock is set back.
    if (startMs < restUntilMs && restUntilMs - startMs <= MAX_REST_MS) {
      return false;
    }
    refreshOpenHour =
        Math.abs(startMs - heardMs) >= QUIET_MS || startMs - openHourMs >= OPEN_HOUR_EVERY_MS;
    return true;
  }

  void end(Ledger.Backlog backlog) {
    long nowMs = clock.millis();
    openHourMs = refreshOpenHour ? nowMs : openHourMs;
    long restMs = Math.max(MIN_REST_MS, Math.min(MAX_REST_MS, REST_PER_WORK * (nowMs - startMs)));
    restUntilMs = backlog == Ledger.Backlog.READY ? nowMs : nowMs + restMs;
  }

  @Override
  public BooleanSupplier slice() {
    long startNanos = System.nanoTime();
    return () -> System.nanoTime() - startNanos < SLICE_NANOS;
  }

  @Override
  public long watermarkMinute(String cluster) {
    return watermarks.minute(cluster, startMs, progress.backlogWallMs());
  }

  @Override
  public boolean refreshOpenHour() {
    return refreshOpenHour;
  }
}
