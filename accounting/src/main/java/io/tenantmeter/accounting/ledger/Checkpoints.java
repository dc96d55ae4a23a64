package io.tenantmeter.accounting.ledger;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.shares.RecentTree;
import io.tenantmeter.accounting.shares.Snapshot;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sweep.Sweep;
import io.tenantmeter.accounting.time.Span;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a sweep stood at the end of each minute with facts: the snapshot in force and every level.
 * A sweep can start after any of them, and a correction stops at the first that it does not change.
 */
final class Checkpoints {
  /** No snapshot, and nothing held. */
  private static final byte[] AT_START = new ByteWriter().optionalSized(null).toBytes();

  private final ShelfReader shelf;
  private final Head head;
  private final Set<Scope> scopes;
  private final RecentTree trees;

  /** Its sweeps keep sums for the given scopes. */
  Checkpoints(ShelfReader shelf, Head head, Set<Scope> scopes) {
    this.shelf = shelf;
    this.head = head;
    this.scopes = scopes;
    trees = new RecentTree(id -> requireNonNull(shelf.get(head.keys.tree(id))));
  }

  static byte @Nullable [] snapshotBody(byte[] checkpoint) {
    return new ByteReader(checkpoint).optionalSized();
  }

  /** The checkpoint of a sweep that went on from an earlier one, past the given snapshots. */
  static byte[] after(byte[] earlier, List<byte[]> snapshotBodies, Sweep sweep) {
    byte[] inForce =
        snapshotBodies.isEmpty()
            ? snapshotBody(earlier)
            : snapshotBodies.get(snapshotBodies.size() - 1);
    ByteWriter out = new ByteWriter(earlier.length + 4096).optionalSized(inForce);
    sweep.writeLevels(out);
    return out.toBytes();
  }

  /** The one in force at the start of a minute. */
  byte[] before(long minute) {
    byte[] stored = shelf.inForce(head.keys.checkpoint(0), head.keys.checkpoint(minute - 1));
    return stored == null ? AT_START : stored;
  }

  /** A sweep at the start of a minute, given the checkpoint before it. */
  Sweep resume(byte[] checkpoint, long minute, Span span) {
    Sweep sweep = new Sweep(scopes, span, minute);
    ByteReader in = new ByteReader(checkpoint);
    byte[] body = in.optionalSized();
    sweep.restore(in, body == null ? null : trees.read(body));
    return sweep;
  }

  Iterator<Snapshot> snapshots(List<byte[]> bodies) {
    return trees.readEach(bodies);
  }
}
