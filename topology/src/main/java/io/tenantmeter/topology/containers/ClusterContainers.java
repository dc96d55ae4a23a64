package io.tenantmeter.topology.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.accounting.bytes.BytesTable;
import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.deltas.Deltas;
import io.tenantmeter.accounting.deltas.UseMeter;
import io.tenantmeter.accounting.ledger.DeltaBatch;
import io.tenantmeter.accounting.ledger.DeltaChunk;
import io.tenantmeter.accounting.lifecycle.Lifecycle;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.lifecycle.Sample;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.topology.events.EventMapper;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One cluster's containers in one partition, and the deltas of the current batch. */
final class ClusterContainers {
  /** Keeps one container's state inside one changelog record: some 20,000 resizes or moves. */
  private static final int MAX_LIFECYCLE_BYTES = 6 << 20;

  final String name;

  /** The containers that the journal holds. */
  final BytesTable<Container> onHeap = new BytesTable<>();

  final EndedSiblings ended = new EndedSiblings();

  /** Whether it has events since the last flush. */
  boolean inBatch;

  private final SortedByteStore store;
  private final List<Container> touched = new ArrayList<>();
  private ClusterFinality finality;
  private EvictedContainers evicted;
  private Deltas deltas = new Deltas();
  private List<DeltaChunk> snapshots = new ArrayList<>();

  ClusterContainers(SortedByteStore store, String name) {
    this.store = store;
    this.name = name;
    finality = ClusterFinality.read(store, name);
    evicted = evictedOf(finality.generation());
  }

  EvictedContainers evicted() {
    return evicted;
  }

  long generation() {
    return finality.generation();
  }

  /** With a new generation, the journal must be empty first. */
  void setFinality(long generation, long finalBeforeMs) {
    finality = new ClusterFinality(name, generation, finalBeforeMs, finality.deletedGenerations());
    finality.write(store);
    evicted = evictedOf(generation);
  }

  /** Takes an event, and tells whether it was news. Throws if it is refused. */
  boolean add(Event event, Function<ContainerEvent, Owner> owners) {
    if (event instanceof Event.Container container
        && container.value().getType() != EventType.HEARTBEAT) {
      ContainerEvent value = container.value();
      Container found = container(EventMapper.containerId(value).getBytes(UTF_8));
      return value.getType() == EventType.USAGE
          ? add(found, EventMapper.sample(value, owners.apply(value)), null)
          : add(found, EventMapper.lifecycleEvent(value, owners));
    }
    requireNotFinal(event.timeMs());
    if (event instanceof Event.Snapshot snapshot) {
      snapshots.add(DeltaChunk.of(EventMapper.snapshot(snapshot.value())));
    }
    deltas.addEventTime(event.timeMs());
    return true;
  }

  /** Ends the batch: journals what changed, and hands over its deltas. */
  void flush(Journal journal, Consumer<DeltaBatch> out) {
    for (Container container : touched) {
      if (container.lifecycleBefore != null) {
        container.lifecycle.addDifference(container.lifecycleBefore, deltas);
      }
      journal.add(this, container);
      container.lifecycleBefore = null;
      container.touched = false;
    }
    inBatch = false;
    touched.clear();
    DeltaBatch.split(name, finality.generation(), deltas, snapshots, out);
    deltas = new Deltas();
    snapshots = new ArrayList<>();
  }

  /** Deletes some of what is final or forgotten, and tells whether there was any. */
  boolean cleanSome() {
    long deleted = finality.deletedGenerations();
    if (deleted == finality.generation()) {
      return evicted.expireSome(finality.finalBeforeMs(), id -> onHeap.get(id) != null);
    }
    if (evictedOf(deleted).deleteSome()) {
      finality =
          new ClusterFinality(name, finality.generation(), finality.finalBeforeMs(), deleted + 1);
      finality.write(store);
    }
    return true;
  }

  boolean add(Container container, LifecycleEvent event) {
    Lifecycle lifecycle = container.lifecycle.with(event);
    if (lifecycle == container.lifecycle) {
      // An event that lost to another still shows that its minute was not silent.
      noteTime(event.timeMs());
      return false;
    }
    if (lifecycle.maxBytes() > MAX_LIFECYCLE_BYTES
        && lifecycle.maxBytes() > container.lifecycle.maxBytes()) {
      throw new InvalidEventException(
          Refusal.OVER_LIMIT,
          "the container's requests and allocations are over the limit of 6 MB");
    }
    touch(container);
    if (container.lifecycleBefore == null) {
      container.lifecycleBefore = container.lifecycle;
    }
    container.lifecycle = lifecycle;
    noteTime(event.timeMs());
    return true;
  }

  boolean add(Container container, Sample whole, @Nullable UseMeter meter) {
    requireNotFinal(whole.toMs() - 1);
    Sample sample = whole.from(finality.finalBeforeMs());
    touch(container);
    deltas.addPeriod(sample.fromMs(), sample.toMs());
    if (!container.coverIfNext(sample)) {
      return countUncovered(container, sample);
    }
    deltas.addUse(sample, meter);
    return true;
  }

  private boolean countUncovered(Container container, Sample sample) {
    boolean news = false;
    for (Resource resource : Resource.BOTH) {
      Load.Use use = sample.use(resource);
      if (use != null) {
        evicted.recall(container, resource, sample.fromMs(), sample.toMs());
        news |= container.coverage(resource).count(sample.fromMs(), sample.toMs(), use, deltas);
        evicted.archiveIfLong(container, resource);
      }
    }
    return news;
  }

  /**
   * The ledger moves a lifecycle's changes out of final time; the event's own time is not noted
   * there.
   */
  private void noteTime(long timeMs) {
    if (timeMs >= finality.finalBeforeMs()) {
      deltas.addEventTime(timeMs);
    }
  }

  private void requireNotFinal(long timeMs) {
    if (timeMs < finality.finalBeforeMs()) {
      throw new InvalidEventException(
          Refusal.FINAL_TIME,
          "time before %s is final in cluster %s"
              .formatted(Instant.ofEpochMilli(finality.finalBeforeMs()), name));
    }
  }

  Container container(byte[] id) {
    Container container = onHeap.get(id);
    if (container == null) {
      container = evicted.load(id);
    }
    return container == null ? new Container(id) : container;
  }

  private void touch(Container container) {
    if (!container.touched) {
      container.touched = true;
      touched.add(container);
      if (container.imagePage < 0) {
        onHeap.put(container.id, container);
      }
    }
  }

  private EvictedContainers evictedOf(long generation) {
    return new EvictedContainers(store, new ContainerKeys(name, generation));
  }
}
