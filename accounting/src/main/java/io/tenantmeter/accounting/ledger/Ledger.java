package io.tenantmeter.accounting.ledger;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.model.Counts;
import io.tenantmeter.accounting.model.SubjectPool;
import io.tenantmeter.accounting.time.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * The stored history of some clusters. Each method leaves everything in the store before it
 * returns, so the caller may commit between any two calls.
 */
public final class Ledger {
  /** What remains after a call to {@link #work}. */
  public enum Backlog {
    NONE,
    /** Work that waits for the watermark, or for the open hour's turn. */
    WAITING,
    /** Work that a slice had no time for. */
    READY
  }

  private final StampedShelf shelf;
  private final Retention retention;
  private final LedgerListener listener;
  private final Totals totals;
  private final Outbox outbox;
  private final Forgotten forgotten;
  private final SubjectPool subjects = new SubjectPool();
  private final Map<String, Head> heads = new HashMap<>();
  private final Map<String, Sweeper> sweepers = new HashMap<>();

  /** The clusters that may have work, in the order of their turns. */
  private final Set<String> busy = new LinkedHashSet<>();

  public Ledger(Shelf store, Retention retention, LedgerListener listener) {
    shelf = new StampedShelf(store);
    this.retention = retention;
    this.listener = listener;
    totals = Totals.read(shelf);
    outbox = new Outbox(shelf, totals, retention, listener, this::head);
    forgotten = new Forgotten(shelf, outbox);
    Head.readAll(shelf).forEach(head -> heads.put(head.cluster, head));
    busy.addAll(heads.keySet());
  }

  /** Of the last input that was taken in; -1 before the first. */
  public long offset() {
    return totals.offset;
  }

  /**
   * Stores facts; those from before the cluster was last forgotten are forgotten with it. False if
   * usage or a snapshot among them was left out, because its time became final on its way here.
   */
  public boolean accept(long offset, FactsBatch batch, long wallMs) {
    begin(wallMs);
    totals.offset = offset;
    Head head = head(batch.cluster());
    List<Piece> tooLate = new ArrayList<>();
    if (batch.generation() == head.generation) {
      long earliest = new FactStore(shelf, head, subjects).append(batch, tooLate::add);
      head.recentChanges.note(earliest, wallMs, retention.settlingPeriod());
      head.unsweptOffset = head.unsweptOffset < 0 ? offset : head.unsweptOffset;
      busy.add(head.cluster);
      save(head);
    }
    totals.write(shelf);
    return tooLate.isEmpty();
  }

  public void countRefusal(long offset, String cause, long wallMs) {
    begin(wallMs);
    totals.offset = offset;
    Counts.add(totals.refusals, cause, 1);
    totals.write(shelf);
  }

  /** Starts a cluster anew, under its next generation; the old one is deleted by later work. */
  public void forget(long offset, String cluster, long wallMs) {
    begin(wallMs);
    totals.offset = offset;
    Head old = head(cluster);
    Head next = new Head(cluster, old.generation + 1);
    forgotten.add(old);
    heads.put(cluster, next);
    sweepers.remove(cluster);
    save(next);
    listener.horizon(cluster, next.generation, 0);
    totals.write(shelf);
  }

  /**
   * Moves final times forward. Tells whether there is now something for {@link #work} to delete.
   */
  public boolean settle(long wallMs) {
    boolean anyMoved = false;
    for (Head head : heads.values()) {
      if (!head.span.isEmpty() && new Expiry(shelf, head).advance(retention, wallMs)) {
        begin(wallMs);
        save(head);
        totals.write(shelf);
        listener.horizon(head.cluster, head.generation, head.finalBefore * MINUTE_MS);
        busy.add(head.cluster);
        anyMoved = true;
      }
    }
    return anyMoved;
  }

  /** Sweeps, rolls up, publishes and deletes, each for one slice. */
  public Backlog work(Pace pace, long wallMs) {
    begin(wallMs);
    boolean ready = false;
    BooleanSupplier round = pace.slice();
    int turns = busy.size();
    for (boolean first = true; turns > 0 && (first || round.getAsBoolean()); first = false) {
      Head head = head(busy.iterator().next());
      busy.remove(head.cluster);
      boolean unfinished = !head.span.isEmpty() && work(head, pace);
      if (unfinished || !head.isSwept() || !head.stale(RowSize.HOUR).isEmpty()) {
        busy.add(head.cluster);
      }
      ready |= unfinished;
      turns--;
    }
    ready |= turns > 0;
    ready |= repeat(pace, forgotten::step);
    ready |= repeat(pace, outbox::step);
    totals.write(shelf);
    if (ready) {
      return Backlog.READY;
    }
    return busy.isEmpty() ? Backlog.NONE : Backlog.WAITING;
  }

  private boolean work(Head head, Pace pace) {
    RowWriter rows = new RowWriter(shelf, head, outbox);
    Sweeper sweeper =
        sweepers.computeIfAbsent(
            head.cluster,
            unused -> new Sweeper(shelf, head, totals, new FactStore(shelf, head, subjects), rows));
    Rollups rollups = new Rollups(shelf, head, rows);
    long watermark = pace.watermarkMinute(head.cluster);
    // Live minutes go first, so that a correction of old ones does not hold them up.
    Range live = new Range(sweeper.firstLiveMinute(), watermark);
    Range old = new Range(0, Math.min(live.from(), watermark));
    boolean unfinished = repeat(pace, () -> sweeper.step(live));
    unfinished |= repeat(pace, () -> sweeper.step(old));
    sweeper.pause();
    unfinished |= head.stale(RowSize.MINUTE).firstOr(watermark) < watermark;
    unfinished |= repeat(pace, () -> rollups.step(pace.refreshOpenHour()));
    unfinished |= repeat(pace, new Expiry(shelf, head)::step);
    save(head);
    return unfinished;
  }

  /** Takes at least one step, and tells whether the slice ended before the steps did. */
  private static boolean repeat(Pace pace, BooleanSupplier step) {
    BooleanSupplier slice = pace.slice();
    while (step.getAsBoolean()) {
      if (!slice.getAsBoolean()) {
        return true;
      }
    }
    return false;
  }

  private void begin(long wallMs) {
    shelf.stamp(++totals.stamp);
    // Tied to the clock, so that revisions still grow if the stores are ever rebuilt from nothing.
    totals.rowRevision = Math.max(totals.rowRevision, wallMs * 1000);
  }

  private void save(Head head) {
    if (head.isSwept()) {
      head.unsweptOffset = -1;
    }
    shelf.put(Keys.head(head.cluster), head.toBytes());
  }

  private Head head(String cluster) {
    return heads.computeIfAbsent(cluster, name -> new Head(name, 0));
  }
}
