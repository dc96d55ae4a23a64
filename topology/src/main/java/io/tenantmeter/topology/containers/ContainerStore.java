package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.ledger.DeltaBatch;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.model.OwnerPool;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.topology.events.EventMapper;
import io.tenantmeter.topology.wire.ReroutedMessage;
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
final class ContainerStore {
  /** Each takes about 400 bytes, so together they get two fifths of the heap. */
  private static final long MAX_CONTAINERS_ON_HEAP = Runtime.getRuntime().maxMemory() / 1000;

  final EventCounts counts;

  private final SortedByteStore store;
  private final OwnerPool owners = new OwnerPool();
  private final Map<String, ClusterContainers> clusters = new HashMap<>();
  private final List<ClusterContainers> inBatch = new ArrayList<>();
  private final Deque<ClusterContainers> toClean = new ArrayDeque<>();
  private final Journal journal;

  ContainerStore(SortedByteStore store, Clock clock, int partitions) {
    this.store = store;
    counts = EventCounts.read(store);
    journal =
        new Journal(
            store, this::cluster, clock, Math.toIntExact(MAX_CONTAINERS_ON_HEAP / partitions));
    List<String> withFinality = new ArrayList<>();
    store.scanPrefix(
        ContainerKeys.FINALITY,
        (key, value) -> withFinality.add(ClusterFinality.read(value).cluster()));
    withFinality.forEach(name -> toClean.add(cluster(name)));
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
    count(cluster, cluster.add(event, this::owner));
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

  Owner owner(ContainerEvent event) {
    return owners.share(EventMapper.owner(event));
  }

  /** Ends a batch: stores what it changed, and hands over its deltas. */
  void flush(Consumer<DeltaBatch> out) {
    inBatch.forEach(cluster -> cluster.flush(journal, out));
    inBatch.clear();
    journal.storeDraft();
    counts.write(store);
  }

  /** Between batches only. */
  void apply(ReroutedMessage.FinalityNotice finality) {
    ClusterContainers cluster = cluster(finality.cluster());
    if (finality.generation() != cluster.generation()) {
      journal.drain();
    }
    cluster.setFinality(finality.generation(), finality.finalBeforeMs());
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
    return clusters.computeIfAbsent(name, unused -> new ClusterContainers(store, name));
  }
}
