package io.tenantmeter.accounting.ledger;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.sums.Block;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sweep.Sweep;
import io.tenantmeter.accounting.time.Range;
import io.tenantmeter.accounting.time.Ranges;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sweeps one cluster's stale minutes into minute rows. It lives for one slice of work. */
final class Sweeper {
  /** Minutes this near the newest row are live: they go first, and are no correction. */
  private static final int LIVE_MINUTES = 5;

  private static final int NEAR_LATEST_MINUTES = 15;

  private static final Set<Scope> EVERY_SCOPE = Set.of(Scope.values());

  private final Shelf shelf;
  private final Head head;
  private final Totals totals;
  private final FactStore facts;
  private final Checkpoints checkpoints;
  private final RowWriter rows;
  private @Nullable Sweep sweep;

  Sweeper(Shelf shelf, Head head, Totals totals, FactStore facts, RowWriter rows) {
    this.shelf = shelf;
    this.head = head;
    this.totals = totals;
    this.rows = rows;
    this.facts = facts;
    checkpoints = new Checkpoints(shelf, head);
  }

  /**
   * Where the minutes begin that go first. While the rows are far from the latest event none do:
   * sweeping ahead of older stale minutes would only have to be done again.
   */
  long firstLiveMinute() {
    boolean nearLatest =
        head.span.minutes().to() - head.writtenUntil(RowSize.MINUTE) <= NEAR_LATEST_MINUTES;
    return nearLatest ? firstRecentMinute() : Long.MAX_VALUE;
  }

  private long firstRecentMinute() {
    return head.writtenUntil(RowSize.MINUTE) - LIVE_MINUTES;
  }

  /** Deals with the earliest stale minute in a range, and tells whether there was one. */
  boolean step(Range within) {
    Ranges stale = head.stale(RowSize.MINUTE);
    Range first = stale.firstIn(within);
    if (first == null) {
      return false;
    }
    boolean continues = sweep != null && sweep.minute() == first.from();
    long minute = continues ? first.from() : facts.nextMinute(first.from());
    if (minute >= first.to() || minute >= head.span.minutes().to()) {
      stale.remove(first);
      return true;
    }
    if (sweep == null || sweep.minute() != minute) {
      sweep = checkpoints.resume(minute, head.span, EVERY_SCOPE);
    }
    boolean levelsChanged = sweepMinute(sweep, minute);
    long next = facts.nextMinute(minute + 1);
    sweepQuiet(sweep, new Range(minute + 1, next));
    stale.remove(new Range(first.from(), next));
    if (levelsChanged && next < head.span.minutes().to()) {
      stale.add(Range.of(next));
    }
    return true;
  }

  /** Tells whether the minute's checkpoint is new or changed, so that the next must follow. */
  private boolean sweepMinute(Sweep running, long minute) {
    FactStore.Loaded loaded = facts.load(minute);
    byte[] checkpoint = checkpoints.advance(running, loaded.facts(), loaded.snapshotBodies());
    byte[] key = head.keys.checkpoint(minute);
    boolean levelsChanged = !Arrays.equals(checkpoint, shelf.get(key));
    if (levelsChanged) {
      shelf.put(key, checkpoint);
    }
    boolean late = minute < firstRecentMinute();
    if (write(Range.of(minute), running.cut()) && late) {
      totals.corrections++;
    }
    return levelsChanged;
  }

  /** Minutes with no facts are all alike, so one is swept and the rest are passed over. */
  private void sweepQuiet(Sweep running, Range quiet) {
    if (!quiet.isEmpty()) {
      running.passTo(quiet.from() + 1);
      write(quiet, running.cut());
      running.passTo(quiet.to());
      running.cut();
    }
  }

  private boolean write(Range range, Map<Scope, Block> blocks) {
    boolean changed = rows.rewrite(RowSize.MINUTE, range, blocks);
    if (changed) {
      RowSize.COARSE.forEach(size -> head.stale(size).add(size.around(range)));
    }
    long endMs = Math.min(head.span.endMs(), range.to() * MINUTE_MS);
    head.sweptEndMs = Math.max(head.sweptEndMs, endMs);
    return changed;
  }
}
