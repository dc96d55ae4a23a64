package io.tenantmeter.accounting.ledger;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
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
 * Where a sweep stood at the end of each minute with deltas: the snapshot in force and every
 * owner's gauges. A sweep can start after any of them, and a correction stops at the first that it
 * does not change.
 */
final class SweepStates {
  /** No snapshot, and nothing held. */
  private static final byte[] AT_START = new ByteWriter().optionalSized(null).toBytes();

  private final ReadOnlyByteStore store;
  private final ClusterMetadata metadata;
  private final Set<Scope> scopes;
  private final RecentTree trees;

  /** Its sweeps keep sums for the given scopes. */
  SweepStates(ReadOnlyByteStore store, ClusterMetadata metadata, Set<Scope> scopes) {
    this.store = store;
    this.metadata = metadata;
    this.scopes = scopes;
    trees = new RecentTree(id -> requireNonNull(store.get(metadata.keys.tree(id))));
  }

  static byte @Nullable [] snapshotBody(byte[] sweepState) {
    return new ByteReader(sweepState).optionalSized();
  }

  /** The sweep state of a sweep that went on from an earlier one, past the given snapshots. */
  static byte[] after(byte[] earlier, List<byte[]> snapshotBodies, Sweep sweep) {
    byte[] inForce =
        snapshotBodies.isEmpty()
            ? snapshotBody(earlier)
            : snapshotBodies.get(snapshotBodies.size() - 1);
    ByteWriter out = new ByteWriter(earlier.length + 4096).optionalSized(inForce);
    sweep.writeGauges(out);
    return out.toBytes();
  }

  /** The one in force at the start of a minute. */
  byte[] before(long minute) {
    byte[] stored =
        store.inForce(metadata.keys.sweepState(0), metadata.keys.sweepState(minute - 1));
    return stored == null ? AT_START : stored;
  }

  /** A sweep at the start of a minute, given the sweep state before it. */
  Sweep resume(byte[] sweepState, long minute, Span span) {
    Sweep sweep = new Sweep(scopes, span, minute);
    ByteReader in = new ByteReader(sweepState);
    byte[] body = in.optionalSized();
    sweep.restore(in, body == null ? null : trees.read(body));
    return sweep;
  }

  Iterator<Snapshot> snapshots(List<byte[]> bodies) {
    return trees.readEach(bodies);
  }
}
