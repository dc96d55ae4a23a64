package io.tenantmeter.accounting.shares;

import java.util.Collection;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads snapshots' bodies, and parses a tree only when it differs from the last one's. */
public final class RecentTree {
  private final Function<String, byte[]> treeById;
  private String id = "";
  private @Nullable Tree tree;

  public RecentTree(Function<String, byte[]> treeById) {
    this.treeById = treeById;
  }

  public Snapshot read(byte[] body) {
    String wanted = SnapshotCodec.treeId(body);
    if (tree == null || !wanted.equals(id)) {
      tree = Tree.read(treeById.apply(wanted));
      id = wanted;
    }
    return SnapshotCodec.read(body, tree);
  }

  /** One at a time, since a snapshot is far larger than its body. */
  public Iterator<Snapshot> readEach(Collection<byte[]> bodies) {
    return bodies.stream().map(this::read).iterator();
  }
}
