package io.tenantmeter.topology.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.deltas.DeltaCodec;
import io.tenantmeter.accounting.deltas.MinuteDeltas;
import io.tenantmeter.accounting.deltas.MinuteUsage;
import io.tenantmeter.accounting.ledger.DeltaBatch;
import io.tenantmeter.accounting.ledger.DeltaChunk;
import io.tenantmeter.accounting.model.OwnerPool;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.EventDeserializer;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Fuzz;
import io.tenantmeter.testkit.MemoryRegistry;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.history.Property;
import io.tenantmeter.topology.Events;
import io.tenantmeter.topology.MemoryStore;
import io.tenantmeter.topology.wire.InstanceProgress;
import io.tenantmeter.topology.wire.Layout;
import io.tenantmeter.topology.wire.PackedRecords;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An event that is taken in undecoded must come to just what the decoder and the rules make of it.
 */
class FamiliarEventsTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  private static final String TOPIC = "in";

  private final MemoryRegistry registry = new MemoryRegistry();
  private final AvroSerializer<SpecificRecord> serializer = new AvroSerializer<>(registry);
  private final EventDeserializer hidden = new EventDeserializer(registry);
  private final Stage shortcut = new Stage(new EventDeserializer(registry));
  private final Stage decoding = new Stage((topic, value) -> hidden.deserialize(topic, value));

  @Test
  void theNextEventsOfAnApplicationAreFamiliar() {
    FamiliarEvents familiar = new FamiliarEvents(shortcut.containers);
    List<Boolean> taken = new ArrayList<>();
    for (String id : List.of("c1", "c2")) {
      for (Event event :
          List.of(
              Events.requested(Events.minute(0), id, "a", 2),
              Events.allocated(Events.minute(1), id, "a", 2),
              Events.usage(Events.minute(2), id, "a", 60_000),
              Events.released(Events.minute(3), id))) {
        byte[] value = bytes(event);
        assertThat(familiar.turnTo(value, 5, value.length)).isTrue();
        taken.add(familiar.add(familiar.hotContainer(null, null), NOW.toEpochMilli()));
        familiar.learn(event);
      }
    }
    assertThat(taken).containsExactly(false, true, true, false, true, true, true, true);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void historiesComeToTheSame(int seed) {
    Dice dice = new Dice(seed);
    List<Event> history = Histories.random(seed);
    for (List<Event> batch :
        dice.batches(dice.chance(0.5) ? history : dice.shuffledWithRepeats(history), 200)) {
      assertAlike(batch.stream().map(this::bytes).toList());
    }
  }

  @Test
  void valuesAtTheRulesEdgesComeToTheSame() {
    List<Consumer<ContainerEvent>> changes = new ArrayList<>();
    long latestMs = NOW.toEpochMilli() + Limits.MOST_AHEAD_MS;
    for (long timeMs : List.of(Limits.EARLIEST_MS, Limits.EARLIEST_MS + 1000, latestMs)) {
      LongStream.of(-1, 0, 1).forEach(off -> changes.add(event -> event.setTime(timeMs + off)));
    }
    Stream.of(null, -1L, 0L, 1L, Limits.PERIOD_MS, Limits.PERIOD_MS + 1)
        .forEach(periodMs -> changes.add(event -> event.setPeriodMs(periodMs)));
    for (Double used :
        Arrays.asList(
            null, -0.0, -1e-9, Double.NaN, 1e9, Math.nextUp(1e9), 1e10, Math.nextUp(1e10))) {
      changes.add(event -> event.setUsedVcores(used));
      changes.add(event -> event.setUsedMemoryMb(used));
    }
    Stream.of(null, "", "é", "x".repeat(512), "x".repeat(513), "é".repeat(512))
        .forEach(id -> changes.add(event -> event.setContainerId(id)));
    Stream.of("", "preempted", "other")
        .forEach(reason -> changes.add(event -> event.setReason(reason)));
    int serial = 0;
    for (EventType type : EventType.values()) {
      for (Consumer<ContainerEvent> change : changes) {
        Event plain = Events.usage(Events.minute(1), "c" + serial++, "a", 1000);
        ContainerEvent odd =
            (ContainerEvent) Events.usage(Events.minute(1), "c" + serial++, "a", 1000).value();
        odd.setType(type);
        if (type != EventType.USAGE) {
          odd.setPeriodMs(null);
          odd.setUsedVcores(null);
        }
        change.accept(odd);
        assertAlike(List.of(bytes(plain), bytes(Event.of(odd)), bytes(Event.of(odd))));
      }
    }
  }

  @Test
  void damagedValuesComeToTheSame() {
    List<byte[]> values =
        Histories.cluster(new Dice(3), "a", Duration.ofHours(1), 12).stream()
            .map(this::bytes)
            .toList();
    // Twice, since the first may make the second familiar.
    Fuzz.run(values, 10_000, Set.of(), value -> assertAlike(List.of(value, value)));
  }

  static IntStream seeds() {
    return Property.seeds(30);
  }

  private byte[] bytes(Event event) {
    return serializer.serialize(TOPIC, event.value());
  }

  private void assertAlike(List<byte[]> values) {
    assertThat(shortcut.take(values)).isEqualTo(decoding.take(values));
  }

  /** The first stage on a store in memory. */
  private static final class Stage {
    final MemoryStore store = new MemoryStore();
    final ContainerStore containers =
        new ContainerStore(store, Clock.fixed(NOW, ZoneOffset.UTC), 1);
    final InputReader intake;

    Stage(Deserializer<Event> deserializer) {
      intake =
          new InputReader(
              containers,
              new Layout(TopicNames.DEFAULT, 1),
              0,
              deserializer,
              new InstanceProgress());
    }

    /** All that a batch comes to, in words and in a fixed order. */
    List<String> take(List<byte[]> values) {
      List<String> outcome = new ArrayList<>();
      List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
      // Keys that name the wrong containers, which must not matter.
      values.forEach(
          value ->
              records.add(
                  new ConsumerRecord<>(
                      TOPIC,
                      0,
                      records.size(),
                      ("c" + records.size() % 3).getBytes(UTF_8),
                      value)));
      containers.begin();
      for (int from = 0; from < records.size(); from += 7) {
        for (PackedRecords some :
            PackedRecords.of(records.subList(from, Math.min(records.size(), from + 7)))) {
          intake.take(
              some,
              NOW.toEpochMilli(),
              new Rerouter(null, false, 0),
              (record, cause) ->
                  outcome.add(record.offset() + " " + cause.refusal() + " " + cause.getMessage()));
        }
      }
      containers.flush(batch -> batch.chunks().forEach(chunk -> describe(batch, chunk, outcome)));
      outcome.add(containers.counts.toStatus() + ", stored " + store.writtenBytes());
      Collections.sort(outcome);
      return outcome;
    }

    private static void describe(DeltaBatch batch, DeltaChunk chunk, List<String> out) {
      MinuteDeltas deltas = new MinuteDeltas(chunk.minute());
      if (chunk.kind() != DeltaChunk.Kind.SNAPSHOT) {
        DeltaCodec.readChunk(chunk.bytes(), new OwnerPool(), deltas);
      }
      String place =
          batch.cluster() + batch.span() + chunk.minute() + chunk.kind() + deltas.hasEvent();
      out.add(place + deltas.changes());
      for (MinuteUsage usage : deltas.usages()) {
        out.add(
            place
                + usage.owner()
                + List.of(usage.started(), usage.preempted(), usage.rejections()));
        for (Resource resource : Resource.BOTH) {
          // Past 2^53 the last bits depend on the order of adding.
          out.add(
              "%s %s %s %.12e %.12e %.12e"
                  .formatted(
                      place,
                      usage.owner(),
                      resource,
                      usage.sampledMs(resource),
                      usage.measuredMilliMs(resource),
                      usage.usedMilliMs(resource)));
        }
      }
    }
  }
}
