package io.tenantmeter.accounting.ledger;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.deltas.Delta;
import io.tenantmeter.accounting.shares.SnapshotCodec;
import io.tenantmeter.accounting.sweep.Sweep;
import io.tenantmeter.accounting.time.Span;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A minute that is swept again with every poll. Its earlier part, to which nothing more is
 * expected, is swept once and kept on the heap, so that a round costs what is new and not the whole
 * minute. This is only a shortcut: if that part does change, it is swept again from the store.
 */
final class OpenMinute {
  private static final long LEAST_MARGIN_MS = 1500;

  private final long minute;
  private final DeltaStore deltaStore;
  private final SweepStates sweepStates;

  /** How far behind the latest event the earlier part ends. */
  private long marginMs = LEAST_MARGIN_MS;

  /** Its changes are those that the earlier part lacks. */
  private LoadedMinute loaded;

  private @Nullable Earlier earlier;

  /** A sweep that has reached {@code untilMs}, and all that it went by but the changes. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
  private record Earlier(
      Sweep sweep, long untilMs, byte[] sweepState, long spanStartMs, List<byte[]> snapshots) {}

  OpenMinute(long minute, DeltaStore deltaStore, SweepStates sweepStates) {
    this.minute = minute;
    this.deltaStore = deltaStore;
    this.sweepStates = sweepStates;
    loaded = new LoadedMinute(minute);
  }

  /** Those of the latest {@link #sweep}. */
  List<byte[]> snapshotBodies() {
    return loaded.snapshotBodies;
  }

  int heldChanges() {
    return loaded.deltas.changes().size();
  }

  /** Gives a sweep that has been through the whole minute, from the sweep state before it. */
  Sweep sweep(byte[] sweepState, Span span) {
    deltaStore.loadNew(loaded);
    Earlier from = earlier;
    if (from != null && !stillHolds(from, sweepState, span)) {
      from = null;
      loaded = new LoadedMinute(minute);
      deltaStore.loadNew(loaded);
    }
    if (from == null) {
      Sweep resumed = sweepStates.resume(sweepState, minute, span);
      from = new Earlier(resumed, minute * MINUTE_MS, sweepState, span.startMs(), List.of());
    }
    long untilMs =
        Math.max(from.untilMs, Math.min((minute + 1) * MINUTE_MS, span.endMs() - marginMs));
    List<byte[]> bodies = loaded.snapshotBodies;
    List<byte[]> passed = snapshotsBefore(untilMs);
    from.sweep.sweepUntil(
        untilMs,
        span,
        loaded.deltas,
        sweepStates.snapshots(passed.subList(from.snapshots.size(), passed.size())));
    earlier = new Earlier(from.sweep, untilMs, sweepState, span.startMs(), passed);

    Sweep whole = from.sweep.fork();
    whole.sweep(loaded.deltas, sweepStates.snapshots(bodies.subList(passed.size(), bodies.size())));
    return whole;
  }

  private boolean stillHolds(Earlier part, byte[] sweepState, Span span) {
    long firstMs = Long.MAX_VALUE;
    for (Delta.Change change : loaded.deltas.changes()) {
      firstMs = Math.min(firstMs, change.timeMs());
    }
    if (firstMs < part.untilMs) {
      // Others may be as late.
      marginMs = 2 * (span.endMs() - firstMs);
      return false;
    }
    return part.spanStartMs == span.startMs()
        && Arrays.equals(part.sweepState, sweepState)
        && Arrays.deepEquals(part.snapshots.toArray(), snapshotsBefore(part.untilMs).toArray());
  }

  private List<byte[]> snapshotsBefore(long timeMs) {
    return loaded.snapshotBodies.stream()
        .takeWhile(body -> SnapshotCodec.timeMs(body) < timeMs)
        .toList();
  }
}
