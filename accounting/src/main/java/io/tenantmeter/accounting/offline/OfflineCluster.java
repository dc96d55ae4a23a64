package io.tenantmeter.accounting.offline;

import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.deltas.DeltaCodec;
import io.tenantmeter.accounting.deltas.Deltas;
import io.tenantmeter.accounting.deltas.MinuteDeltas;
import io.tenantmeter.accounting.lifecycle.Coverage;
import io.tenantmeter.accounting.lifecycle.Lifecycle;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.lifecycle.Sample;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.OwnerCodec;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.query.History;
import io.tenantmeter.accounting.shares.Snapshot;
import io.tenantmeter.accounting.shares.SnapshotCodec;
import io.tenantmeter.accounting.time.Span;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Takes one cluster's events in any order, and then gives its {@link History}. */
public final class OfflineCluster {
  /** Deltas are packed this often, so that few are objects at any time. */
  private static final int EVENTS_PER_BATCH = 200_000;

  private final OwnerCodec owners = OwnerCodec.shared();
  private final PackedContainers containers = new PackedContainers(owners);
  private final NavigableMap<Long, ByteWriter> minutes = new TreeMap<>();
  private final NavigableMap<Long, byte[]> snapshots = new TreeMap<>();
  private final Map<String, byte[]> trees = new HashMap<>();
  private Deltas deltas = new Deltas();
  private Span span = Span.EMPTY;
  private int unpacked;

  public void addHeartbeat(long timeMs) {
    deltas.addEventTime(timeMs);
    countEvent();
  }

  public void add(String containerId, LifecycleEvent event) {
    containers.add(containerId, event);
    addHeartbeat(event.timeMs());
  }

  public void add(String containerId, Sample sample) {
    Coverage[] coverage = containers.coverage(containerId);
    for (Resource resource : Resource.BOTH) {
      Load.Use use = sample.use(resource);
      if (use != null) {
        coverage[resource.index()].count(sample.fromMs(), sample.toMs(), use, deltas);
      }
    }
    deltas.addPeriod(sample.fromMs(), sample.toMs());
    countEvent();
  }

  public void add(Snapshot snapshot) {
    byte[] tree = SnapshotCodec.tree(snapshot);
    byte[] body = SnapshotCodec.body(snapshot, tree);
    if (SnapshotCodec.replaces(body, snapshots.get(snapshot.timeMs()))) {
      snapshots.put(snapshot.timeMs(), body);
      trees.putIfAbsent(SnapshotCodec.treeId(body), tree);
    }
    addHeartbeat(snapshot.timeMs());
  }

  /** To be called once, after the last event. */
  public History finish() {
    containers.drain(
        lifecycle -> {
          lifecycle.addDifference(Lifecycle.NONE, deltas);
          countEvent();
        });
    pack();
    return new OfflineHistory(span, minutes, owners, snapshots, trees);
  }

  private void countEvent() {
    if (++unpacked == EVENTS_PER_BATCH) {
      pack();
    }
  }

  private void pack() {
    for (MinuteDeltas minute : deltas.minutes()) {
      ByteWriter out = minutes.computeIfAbsent(minute.minute(), unused -> new ByteWriter(16));
      DeltaCodec.write(minute, out, owners);
    }
    span = span.union(deltas.span());
    deltas = new Deltas();
    unpacked = 0;
  }
}
