package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.shares.SnapshotCodec;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.time.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** Moves one cluster's final time forward, and deletes what is then no longer needed. */
final class Expiry {
  static final int KEYS_PER_STEP = 200;

  private final Shelf shelf;
  private final Head head;
  private final Keys keys;

  Expiry(Shelf shelf, Head head) {
    this.shelf = shelf;
    this.head = head;
    keys = head.keys;
  }

  /** Moves the final time, by whole hours, and the rows' limits. Tells whether any moved. */
  boolean advance(Retention retention, long wallMs) {
    long limit =
        Math.min(
            head.beforeLatest(retention.correctionPeriod()),
            head.recentChanges.settledBefore(wallMs, retention.settlingPeriod()));
    for (RowSize size : List.of(RowSize.MINUTE, RowSize.QUARTER, RowSize.HOUR)) {
      limit = head.stale(size).firstOr(limit);
    }
    long finalBefore = Math.max(head.finalBefore, RowSize.HOUR.floor(limit));
    // Time before the first event stays open, so that history can still be loaded.
    if (finalBefore <= head.span.minutes().from()) {
      return false;
    }
    long coarseFrom =
        rowsFrom(RowSize.DAY, Math.min(finalBefore, head.beforeLatest(retention.coarseRows())));
    long minuteFrom =
        rowsFrom(RowSize.HOUR, Math.min(finalBefore, head.beforeLatest(retention.minuteRows())));
    coarseFrom = Math.max(coarseFrom, head.coarseRowsFrom);
    minuteFrom = Math.max(Math.max(minuteFrom, coarseFrom), head.minuteRowsFrom);
    boolean moved =
        finalBefore > head.finalBefore
            || minuteFrom > head.minuteRowsFrom
            || coarseFrom > head.coarseRowsFrom;
    head.finalBefore = finalBefore;
    head.minuteRowsFrom = minuteFrom;
    head.coarseRowsFrom = coarseFrom;
    head.stale(RowSize.DAY).remove(new Range(0, coarseFrom));
    head.expiring |= moved;
    return moved;
  }

  /** Deletes a bounded number of keys, and tells whether more may remain. */
  boolean step() {
    head.expiring =
        head.expiring
            && !(shelf.deleteRange(keys.facts(0), keys.facts(head.finalBefore), KEYS_PER_STEP)
                && trim(keys::checkpoint, head.finalBefore - 1)
                && trimRows()
                && deleteUnusedTrees());
    return head.expiring;
  }

  /** 0 while nothing of the cluster lies before it. */
  private long rowsFrom(RowSize alignment, long minute) {
    long from = alignment.floor(minute);
    return from > head.span.minutes().from() ? from : 0;
  }

  private boolean trimRows() {
    for (RowSize size : RowSize.values()) {
      long from = head.kept(size).from();
      for (Scope scope : Scope.values()) {
        if (from > 0 && !trim(minute -> keys.rows(size, scope, minute), from)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Deletes the keys before a minute, having moved the value in force there onto it. */
  private boolean trim(LongFunction<byte[]> key, long minute) {
    if (shelf.get(key.apply(minute)) == null) {
      ShelfReader.Entry inForce = shelf.last(key.apply(0), key.apply(minute));
      if (inForce != null) {
        shelf.put(key.apply(minute), inForce.value());
      }
    }
    return shelf.deleteRange(key.apply(0), key.apply(minute), KEYS_PER_STEP);
  }

  private boolean deleteUnusedTrees() {
    byte[] checkpoint = shelf.get(keys.checkpoint(head.finalBefore - 1));
    byte[] body = checkpoint == null ? null : Checkpoints.snapshotBody(checkpoint);
    String inForce = body == null ? "" : SnapshotCodec.treeId(body);
    List<String> unused = new ArrayList<>();
    shelf.scanPrefix(
        keys.treeUses(),
        (key, use) -> {
          ByteReader in = new ByteReader(use);
          boolean past = in.unsigned() <= head.finalBefore;
          String id = in.text();
          if (past && !id.equals(inForce)) {
            unused.add(id);
          }
          return unused.size() < KEYS_PER_STEP;
        });
    for (String id : unused) {
      shelf.delete(keys.tree(id));
      shelf.delete(keys.treeUse(id));
    }
    return unused.size() < KEYS_PER_STEP;
  }
}
