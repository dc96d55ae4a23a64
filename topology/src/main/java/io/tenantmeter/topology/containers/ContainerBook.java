package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.ledger.FactsBatch;
import io.tenantmeter.accounting.model.Subject;
import io.tenantmeter.accounting.model.SubjectPool;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.topology.events.Inputs;
import io.tenantmeter.topology.wire.ToContainers;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state of one partition of the first stage. Between batches, all of it is in the store. */
final class ContainerBook {
  /** Each takes about 400 bytes, so together they get two fifths of the heap. */
  private static final long MAX_HOT_CONTAINERS = Runtime.getRuntime().maxMemory() / 1000;

  final EventCounts counts;

  private final Shelf shelf;
  private final SubjectPool subjects = new SubjectPool();
  private final Map<String, ClusterContainers> clusters = new HashMap<>();
  private final List<ClusterContainers> inBatch = new ArrayList<>();
  private final Deque<ClusterContainers> toClean = new ArrayDeque<>();
  private final Journal journal;

  ContainerBook(Shelf shelf, Clock clock, int partitions) {
    this.shelf = shelf;
    counts = EventCounts.read(shelf);
    journal =
        new Journal(shelf, this::cluster, clock, Math.toIntExact(MAX_HOT_CONTAINERS / partitions));
    List<String> withHorizon = new ArrayList<>();
    shelf.scanPrefix(
        ContainerKeys.HORIZONS,
        (key, value) -> withHorizon.add(StoredHorizon.read(value).cluster()));
    withHorizon.forEach(name -> toClean.add(cluster(name)));
  }

  /**
   * Begins a batch by making room for it. These are many small writes, and behind a batch's large
   * ones each would wake the producer's thread.
   */
  void begin() {
    journal.trim();
  }

  /** Throws if the event is refused. */
  void add(Event event) {
    ClusterContainers cluster = cluster(event.cluster());
    count(cluster, cluster.add(event, this::subject));
  }

  /** Notes an event that a cluster has taken. */
  void count(ClusterContainers cluster, boolean news) {
    if (!cluster.inBatch) {
      cluster.inBatch = true;
      inBatch.add(cluster);
    }
    counts.addEvent(news);
  }

  /** The cluster that the next event is likely to be of. */
  @Nullable ClusterContainers likelyCluster() {
    return inBatch.isEmpty() ? null : inBatch.get(0);
  }

  Subject subject(ContainerEvent event) {
    return subjects.share(Inputs.subject(event));
  }

  /** Ends a batch: stores what it changed, and hands over its facts. */
  void flush(Consumer<FactsBatch> out) {
    inBatch.forEach(cluster -> cluster.flush(journal, out));
    inBatch.clear();
    journal.storeDraft();
    counts.write(shelf);
  }

  /** Between batches only. */
  void apply(ToContainers.Horizon horizon) {
    ClusterContainers cluster = cluster(horizon.cluster());
    if (horizon.generation() != cluster.generation()) {
      journal.drain();
    }
    cluster.setHorizon(horizon.generation(), horizon.finalBeforeMs());
    if (!toClean.contains(cluster)) {
      toClean.add(cluster);
    }
  }

  /** Moves idle containers off the heap, and deletes what is final for as long as there is time. */
  void tidy(BooleanSupplier hasTime) {
    journal.tidy();
    while (!toClean.isEmpty() && hasTime.getAsBoolean()) {
      ClusterContainers cluster = toClean.removeFirst();
      if (cluster.cleanSome()) {
        toClean.addLast(cluster);
      }
    }
  }

  ClusterContainers cluster(String name) {
    return clusters.computeIfAbsent(name, unused -> new ClusterContainers(shelf, name));
  }
}
