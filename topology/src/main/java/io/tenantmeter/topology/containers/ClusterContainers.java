package io.tenantmeter.topology.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.accounting.bytes.BytesTable;
import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.facts.Facts;
import io.tenantmeter.accounting.facts.UseMeter;
import io.tenantmeter.accounting.ledger.FactsBatch;
import io.tenantmeter.accounting.ledger.Piece;
import io.tenantmeter.accounting.life.Life;
import io.tenantmeter.accounting.life.LifeEvent;
import io.tenantmeter.accounting.life.Sample;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.model.Subject;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.topology.events.Inputs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One cluster's containers in one partition, and the facts of the current batch. */
final class ClusterContainers {
  /** Keeps one container's state inside one changelog record: some 20,000 resizes or moves. */
  private static final int MAX_LIFE_BYTES = 6 << 20;

  final String name;

  /** The containers that the journal holds. */
  final BytesTable<Container> hot = new BytesTable<>();

  final EndedSiblings ended = new EndedSiblings();

  /** Whether it has events since the last flush. */
  boolean inBatch;

  private final Shelf shelf;
  private final List<Container> touched = new ArrayList<>();
  private StoredHorizon horizon;
  private ColdStore cold;
  private Facts facts = new Facts();
  private List<Piece> snapshots = new ArrayList<>();

  ClusterContainers(Shelf shelf, String name) {
    this.shelf = shelf;
    this.name = name;
    horizon = StoredHorizon.read(shelf, name);
    cold = coldStore(horizon.generation());
  }

  ColdStore cold() {
    return cold;
  }

  long generation() {
    return horizon.generation();
  }

  /** With a new generation, the journal must be empty first. */
  void setHorizon(long generation, long finalBeforeMs) {
    horizon = new StoredHorizon(name, generation, finalBeforeMs, horizon.deletedGenerations());
    horizon.write(shelf);
    cold = coldStore(generation);
  }

  /** Takes an event, and tells whether it was news. Throws if it is refused. */
  boolean add(Event event, Function<ContainerEvent, Subject> subjects) {
    if (event instanceof Event.Container container
        && container.value().getType() != EventType.HEARTBEAT) {
      ContainerEvent value = container.value();
      Container found = container(Inputs.containerId(value).getBytes(UTF_8));
      return value.getType() == EventType.USAGE
          ? add(found, Inputs.sample(value, subjects.apply(value)), null)
          : add(found, Inputs.lifeEvent(value, subjects));
    }
    requireNotFinal(event.timeMs());
    if (event instanceof Event.Snapshot snapshot) {
      snapshots.add(Piece.of(Inputs.snapshot(snapshot.value())));
    }
    facts.addEventTime(event.timeMs());
    return true;
  }

  /** Ends the batch: journals what changed, and hands over its facts. */
  void flush(Journal journal, Consumer<FactsBatch> out) {
    for (Container container : touched) {
      if (container.lifeBefore != null) {
        container.life.addDifference(container.lifeBefore, facts);
      }
      journal.add(this, container);
      container.lifeBefore = null;
      container.touched = false;
    }
    inBatch = false;
    touched.clear();
    FactsBatch.split(name, horizon.generation(), facts, snapshots, out);
    facts = new Facts();
    snapshots = new ArrayList<>();
  }

  /** Deletes some of what is final or forgotten, and tells whether there was any. */
  boolean cleanSome() {
    long deleted = horizon.deletedGenerations();
    if (deleted == horizon.generation()) {
      return cold.expireSome(horizon.finalBeforeMs(), id -> hot.get(id) != null);
    }
    if (coldStore(deleted).deleteSome()) {
      horizon = new StoredHorizon(name, horizon.generation(), horizon.finalBeforeMs(), deleted + 1);
      horizon.write(shelf);
    }
    return true;
  }

  boolean add(Container container, LifeEvent event) {
    Life life = container.life.with(event);
    if (life == container.life) {
      // An event that lost to another still shows that its minute was not silent.
      noteTime(event.timeMs());
      return false;
    }
    if (life.maxBytes() > MAX_LIFE_BYTES && life.maxBytes() > container.life.maxBytes()) {
      throw new InvalidEventException(
          Refusal.OVER_LIMIT,
          "the container's requests and allocations are over the limit of 6 MB");
    }
    touch(container);
    if (container.lifeBefore == null) {
      container.lifeBefore = container.life;
    }
    container.life = life;
    noteTime(event.timeMs());
    return true;
  }

  boolean add(Container container, Sample whole, @Nullable UseMeter meter) {
    requireNotFinal(whole.toMs() - 1);
    Sample sample = whole.from(horizon.finalBeforeMs());
    touch(container);
    facts.addPeriod(sample.fromMs(), sample.toMs());
    if (!container.coverIfNext(sample)) {
      return countUncovered(container, sample);
    }
    facts.addUse(sample, meter);
    return true;
  }

  private boolean countUncovered(Container container, Sample sample) {
    boolean news = false;
    for (Resource resource : Resource.BOTH) {
      Load.Use use = sample.use(resource);
      if (use != null) {
        cold.recall(container, resource, sample.fromMs(), sample.toMs());
        news |= container.coverage(resource).count(sample.fromMs(), sample.toMs(), use, facts);
        cold.archiveIfLong(container, resource);
      }
    }
    return news;
  }

  /**
   * The ledger moves a life's changes out of final time; the event's own time is not noted there.
   */
  private void noteTime(long timeMs) {
    if (timeMs >= horizon.finalBeforeMs()) {
      facts.addEventTime(timeMs);
    }
  }

  private void requireNotFinal(long timeMs) {
    if (timeMs < horizon.finalBeforeMs()) {
      throw new InvalidEventException(
          Refusal.FINAL_TIME,
          "time before %s is final in cluster %s"
              .formatted(Instant.ofEpochMilli(horizon.finalBeforeMs()), name));
    }
  }

  Container container(byte[] id) {
    Container container = hot.get(id);
    if (container == null) {
      container = cold.load(id);
    }
    return container == null ? new Container(id) : container;
  }

  private void touch(Container container) {
    if (!container.touched) {
      container.touched = true;
      touched.add(container);
      if (container.imagePage < 0) {
        hot.put(container.id, container);
      }
    }
  }

  private ColdStore coldStore(long generation) {
    return new ColdStore(shelf, new ContainerKeys(name, generation));
  }
}
