package io.tenantmeter.accounting.ledger;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sums.WindowRows;
import io.tenantmeter.accounting.sweep.Sweep;
import io.tenantmeter.accounting.time.Range;
import io.tenantmeter.accounting.time.Ranges;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sweeps one cluster's stale minutes into minute rows. */
final class Sweeper {
  /** Minutes this near the newest row are live: they go first, and are no correction. */
  private static final int LIVE_MINUTES = 5;

  private static final int NEAR_LATEST_MINUTES = 15;

  /** The latest minute, and those that its samples reach back to. */
  private static final int OPEN_MINUTES = 3;

  // These bound the heap that an open minute takes. A sweep state's size follows the applications.
  private static final long MAX_OPEN_STATE_BYTES = Runtime.getRuntime().maxMemory() / 500;
  private static final int MAX_HELD_CHANGES = 200_000;

  private final SortedByteStore store;
  private final ClusterMetadata metadata;
  private final LedgerCounters counters;
  private final DeltaStore deltas;
  private final SweepStates sweepStates;
  private final RowWriter rows;
  private final NavigableMap<Long, OpenMinute> openMinutes = new TreeMap<>();

  /** A sweep between two minutes, and the sweep state in force there. */
  @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
  private record Place(Sweep sweep, byte[] sweepState) {}

  private @Nullable Place place;

  Sweeper(
      SortedByteStore store,
      ClusterMetadata metadata,
      LedgerCounters counters,
      DeltaStore deltas,
      RowWriter rows) {
    this.store = store;
    this.metadata = metadata;
    this.counters = counters;
    this.deltas = deltas;
    this.rows = rows;
    sweepStates = new SweepStates(store, metadata, Set.of(Scope.values()));
  }

  /**
   * Where the minutes begin that go first. While the rows are far from the latest event none do:
   * sweeping ahead of older stale minutes would only have to be done again.
   */
  long firstLiveMinute() {
    boolean nearLatest =
        metadata.span.minutes().to() - metadata.writtenUntil(RowSize.MINUTE) <= NEAR_LATEST_MINUTES;
    return nearLatest ? firstRecentMinute() : Long.MAX_VALUE;
  }

  /** Deals with the earliest stale minute in a range, and tells whether there was one. */
  boolean step(Range within) {
    Ranges stale = metadata.stale(RowSize.MINUTE);
    Range first = stale.firstIn(within);
    if (first == null) {
      return false;
    }
    long minute = placeAt(first.from()) != null ? first.from() : deltas.nextMinute(first.from());
    if (minute >= first.to() || minute >= metadata.span.minutes().to()) {
      stale.remove(first);
      return true;
    }
    byte[] key = metadata.keys.sweepState(minute);
    byte[] stored = store.get(key);
    boolean open =
        minute >= firstOpenMinute() && stored != null && stored.length <= MAX_OPEN_STATE_BYTES;
    Place from = placeAt(minute);
    byte[] before = from == null ? sweepStates.before(minute) : from.sweepState;
    Place after = open ? sweepOpen(minute, before) : sweep(minute, before, from);
    place = after;
    boolean stateChanged = !Arrays.equals(after.sweepState, stored);
    if (stateChanged) {
      store.put(key, after.sweepState);
    }
    boolean late = minute < firstRecentMinute();
    if (write(Range.of(minute), after.sweep.cut()) && late) {
      counters.corrections++;
    }
    long next = deltas.nextMinute(minute + 1);
    sweepQuiet(after.sweep, new Range(minute + 1, next));
    stale.remove(new Range(first.from(), next));
    if (stateChanged && next < metadata.span.minutes().to()) {
      stale.add(Range.of(next));
    }
    return true;
  }

  /** To be called before anything else changes the cluster. */
  void pause() {
    place = null;
    openMinutes.headMap(firstOpenMinute()).clear();
  }

  private long firstRecentMinute() {
    return metadata.writtenUntil(RowSize.MINUTE) - LIVE_MINUTES;
  }

  private long firstOpenMinute() {
    return metadata.span.minutes().to() - OPEN_MINUTES;
  }

  private @Nullable Place placeAt(long minute) {
    return place != null && place.sweep.minute() == minute ? place : null;
  }

  private Place sweep(long minute, byte[] before, @Nullable Place from) {
    // Loading may merge chunks, which an open minute would then count again.
    openMinutes.remove(minute);
    Sweep sweep = from == null ? sweepStates.resume(before, minute, metadata.span) : from.sweep;
    LoadedMinute loaded = new LoadedMinute(minute);
    deltas.loadNew(loaded);
    sweep.sweep(loaded.deltas, sweepStates.snapshots(loaded.snapshotBodies));
    return new Place(sweep, SweepStates.after(before, loaded.snapshotBodies, sweep));
  }

  private Place sweepOpen(long minute, byte[] before) {
    OpenMinute open =
        openMinutes.computeIfAbsent(minute, unused -> new OpenMinute(minute, deltas, sweepStates));
    Sweep sweep = open.sweep(before, metadata.span);
    if (open.heldChanges() > MAX_HELD_CHANGES) {
      openMinutes.remove(minute);
    }
    return new Place(sweep, SweepStates.after(before, open.snapshotBodies(), sweep));
  }

  /** Minutes with no deltas are all alike, so one is swept and the rest are passed over. */
  private void sweepQuiet(Sweep running, Range quiet) {
    if (!quiet.isEmpty()) {
      running.passTo(quiet.from() + 1);
      write(quiet, running.cut());
      running.passTo(quiet.to());
      running.cut();
    }
  }

  private boolean write(Range range, Map<Scope, WindowRows> rowsByScope) {
    boolean changed = rows.rewrite(RowSize.MINUTE, range, rowsByScope);
    if (changed) {
      RowSize.COARSE.forEach(size -> metadata.stale(size).add(size.around(range)));
    }
    long endMs = Math.min(metadata.span.endMs(), range.to() * MINUTE_MS);
    metadata.sweptEndMs = Math.max(metadata.sweptEndMs, endMs);
    return changed;
  }
}
