package io.tenantmeter.accounting.offline;

import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.facts.Facts;
import io.tenantmeter.accounting.facts.FactsCodec;
import io.tenantmeter.accounting.facts.MinuteFacts;
import io.tenantmeter.accounting.life.Coverage;
import io.tenantmeter.accounting.life.Life;
import io.tenantmeter.accounting.life.LifeEvent;
import io.tenantmeter.accounting.life.Sample;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.model.SubjectCodec;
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
  /** Facts are packed this often, so that few are objects at any time. */
  private static final int EVENTS_PER_BATCH = 200_000;

  private final SubjectCodec subjects = SubjectCodec.shared();
  private final PackedContainers containers = new PackedContainers(subjects);
  private final NavigableMap<Long, ByteWriter> minutes = new TreeMap<>();
  private final NavigableMap<Long, byte[]> snapshots = new TreeMap<>();
  private final Map<String, byte[]> trees = new HashMap<>();
  private Facts facts = new Facts();
  private Span span = Span.EMPTY;
  private int unpacked;

  public void addHeartbeat(long timeMs) {
    facts.addEventTime(timeMs);
    countEvent();
  }

  public void add(String containerId, LifeEvent event) {
    containers.add(containerId, event);
    addHeartbeat(event.timeMs());
  }

  public void add(String containerId, Sample sample) {
    Coverage[] coverage = containers.coverage(containerId);
    for (Resource resource : Resource.BOTH) {
      Load.Use use = sample.use(resource);
      if (use != null) {
        coverage[resource.index()].count(sample.fromMs(), sample.toMs(), use, facts);
      }
    }
    facts.addPeriod(sample.fromMs(), sample.toMs());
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
        life -> {
          life.addDifference(Life.NONE, facts);
          countEvent();
        });
    pack();
    return new OfflineHistory(span, minutes, subjects, snapshots, trees);
  }

  private void countEvent() {
    if (++unpacked == EVENTS_PER_BATCH) {
      pack();
    }
  }

  private void pack() {
    for (MinuteFacts minute : facts.minutes()) {
      ByteWriter out = minutes.computeIfAbsent(minute.minute(), unused -> new ByteWriter(16));
      FactsCodec.write(minute, out, subjects);
    }
    span = span.union(facts.span());
    facts = new Facts();
    unpacked = 0;
  }
}
