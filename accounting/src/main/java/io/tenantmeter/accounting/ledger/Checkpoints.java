package io.tenantmeter.accounting.ledger;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.facts.MinuteFacts;
import io.tenantmeter.accounting.shares.RecentTree;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sweep.Sweep;
import io.tenantmeter.accounting.time.Span;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a sweep stood at the end of each minute with facts: the snapshot in force and every level.
 * A sweep can start after any of them, and a correction stops at the first that it does not change.
 */
final class Checkpoints {
  private final ShelfReader shelf;
  private final Head head;
  private final RecentTree trees;
  private byte @Nullable [] snapshotBody;

  Checkpoints(ShelfReader shelf, Head head) {
    this.shelf = shelf;
    this.head = head;
    trees = new RecentTree(id -> requireNonNull(shelf.get(head.keys.tree(id))));
  }

  static byte @Nullable [] snapshotBody(byte[] checkpoint) {
    return new ByteReader(checkpoint).optionalSized();
  }

  /** A sweep at the start of a minute. */
  Sweep resume(long minute, Span span, Set<Scope> scopes) {
    Sweep sweep = new Sweep(scopes, span, minute);
    byte[] stored = shelf.inForce(head.keys.checkpoint(0), head.keys.checkpoint(minute - 1));
snapshotBody = null;
    if (stored != null) {
      ByteReader in = new ByteReader(stored);
      snapshotBody = in.optionalSized();
      sweep.restore(in.rest(), snapshotBody == null ? null : trees.read(snapshotBody));
    }
    return sweep;
  }

  /**
   * Takes the sweep that was last resumed through a minute, and returns that minute's checkpoint.
   */
  byte[] advance(Sweep sweep, MinuteFacts facts, List<byte[]> snapshotBodies) {
    sweep.sweep(facts, trees.readEach(snapshotBodies));
    if (!snapshotBodies.isEmpty()) {
      snapshotBody = snapshotBodies.get(snapshotBodies.size() - 1);
    }
    return new ByteWriter().optionalSized(snapshotBody).raw(sweep.levels()).toBytes();
  }
}
