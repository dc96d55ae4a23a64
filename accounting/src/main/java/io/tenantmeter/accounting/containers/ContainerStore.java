package io.tenantmeter.accounting.containers;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.deltas.DeltaBatch;
import io.tenantmeter.accounting.deltas.Deltas;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The containers of one partition of a server. A batch is {@link #begin}, any number of {@link
 * #add}, and {@link #flush}. Between batches, all of the state is in the store.
 */
public final class ContainerStore {
  /** Each takes about 400 bytes, so together they get two fifths of the heap. */
  private static final long MAX_CONTAINERS_ON_HEAP = Runtime.getRuntime().maxMemory() / 1000;

  private final EventCounts counts;

  private final SortedByteStore store;

  private final Map<String, ClusterContainers> clusters = new HashMap<>();
  private final Map<String, ClusterBatch> batches = new LinkedHashMap<>();
  private final Deque<ClusterContainers> toClean = new ArrayDeque<>();
  private final Journal journal;

  public ContainerStore(SortedByteStore store, Clock clock, int partitions) {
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
  public void begin() {
    journal.trim();
  }

  /** Throws {@link RefusedEventException} if the event cannot count. */
  public void add(ClusterEvent event) {
    ClusterBatch batch = batches.get(event.cluster());
    if (batch == null) {
      ClusterContainers cluster = cluster(event.cluster());
      batch = new ClusterBatch(cluster, cluster.finality().finalBeforeMs());
      batches.put(cluster.name, batch);
    }
    counts.addEvent(batch.apply(event));
  }

  /**
   * Brings the given containers of the batch's first cluster into the CPU's cache, if they are on
   * the heap. The result means nothing, but must be kept for the reads to be made.
   */
  public long touch(String[] ids) {
    if (batches.isEmpty()) {
      return 0;
    }
    Map<String, Container> onHeap = cluster(batches.keySet().iterator().next()).onHeap;
    @Nullable Container[] found = new Container[ids.length];
    for (int i = 0; i < ids.length; i++) {
      found[i] = onHeap.get(ids[i]);
    }
    long sum = 0;
    for (Container container : found) {
      sum += container == null ? 0 : container.sampled.endMs();
    }
    return sum;
  }

  public void countDeadLetter(String cause) {
    counts.addDeadLetter(cause);
  }

  /** Ends a batch: stores what it changed, and hands over its deltas. */
  public void flush(Consumer<DeltaBatch> out) {
    batches.forEach(
        (name, batch) -> {
          ClusterContainers cluster = cluster(name);
          Deltas deltas = batch.finish(container -> journal.add(cluster, container));
          DeltaBatch.split(name, cluster.finality().generation(), deltas, out);
        });
    batches.clear();
    journal.storeDraft();
    counts.write(store);
  }

  /**
   * Takes what the ledger has decided about a cluster. Between batches only.
   *
   * @param generation how often the cluster has been forgotten
   */
  public void setFinality(String name, long generation, long finalBeforeMs) {
    ClusterContainers cluster = cluster(name);
    if (generation != cluster.finality().generation()) {
      journal.drain();
    }
    cluster.setFinality(generation, finalBeforeMs);
    if (!toClean.contains(cluster)) {
      toClean.add(cluster);
    }
  }

  /** Moves idle containers off the heap, and deletes what is final for as long as there is time. */
  public void tidy(BooleanSupplier hasTime) {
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
