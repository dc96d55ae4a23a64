package io.tenantmeter.topology.containers;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.containers.ClusterEvent;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.schemas.avro.SchedulerSnapshot;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.EventDeserializer;
import io.tenantmeter.schemas.serde.SchemaText;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Fuzz;
import io.tenantmeter.testkit.MemoryRegistry;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.history.Property;
import io.tenantmeter.topology.Events;
import io.tenantmeter.topology.progress.RegistryRetry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An event that is read in place must come to just what Avro's own reader and the rules make of it.
 */
class InputReaderTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  private static final String TOPIC = "in";

  private final MemoryRegistry registry = new MemoryRegistry();
  private final MemoryRegistry foreignRegistry = new MemoryRegistry();
  private final AvroSerializer<SpecificRecord> serializer = new AvroSerializer<>(registry);
  private final EventDeserializer hidden = new EventDeserializer(registry);
  private final InputReader inPlace = reader(new EventDeserializer(registry));
  private final InputReader wholeSubjects =
      reader((topic, value) -> hidden.deserialize(topic, value));
  private final InputReader resolving = reader(new EventDeserializer(foreignRegistry));

  /** Under another name, the same fields are a stranger's schema. */
  InputReaderTest() {
    for (Schema schema :
        List.of(ContainerEvent.getClassSchema(), SchedulerSnapshot.getClassSchema())) {
      registry.registerValues(TOPIC, schema);
      foreignRegistry.register(
          TOPIC, SchemaText.portable(schema).replace("\"ContainerEvent\"", "\"Theirs\""));
    }
  }

  @Test
  void theEventsOfAnApplicationShareOneSubject() {
    List<Allocation> subjects =
        Stream.of(
                Events.requested(Events.minute(0), "c1", "a", 2),
                Events.allocated(Events.minute(1), "c1", "a", 2),
                Events.allocated(Events.minute(1), "c2", "a", 2))
            .map(event -> (ClusterEvent.StateChange) read(inPlace, bytes(event)))
            .map(change -> ((LifecycleEvent.Transition) change.event()).allocation())
            .toList();

    assertThat(subjects).allSatisfy(subject -> assertThat(subject).isSameAs(subjects.get(0)));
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
    // Twice, since the first may make the second's subject known.
    Fuzz.run(values, 10_000, Set.of(), value -> assertAlike(List.of(value, value)));
  }

  static IntStream seeds() {
    return Property.seeds(30);
  }

  private byte[] bytes(Event event) {
    return serializer.serialize(TOPIC, event.value());
  }

  private void assertAlike(List<byte[]> values) {
    for (byte[] value : values) {
      Outcome outcome = outcome(inPlace, value);
      assertThat(outcome).isEqualTo(outcome(wholeSubjects, value));
      // Each reader has its own words for broken bytes.
      assertThat(outcome.withoutMessage()).isEqualTo(outcome(resolving, value).withoutMessage());
    }
  }

  private record Outcome(ClusterEvent event, Refusal refusal, String message) {
    Outcome withoutMessage() {
      return new Outcome(event, refusal, null);
    }
  }

  private static Outcome outcome(InputReader reader, byte[] value) {
    try {
      ClusterEvent event = read(reader, value);
      // A snapshot has one reader only, and no equals.

      return new Outcome(event instanceof ClusterEvent.Scheduler ? null : event, null, null);
    } catch (InvalidEventException e) {
      return new Outcome(null, e.refusal(), e.getMessage());
    }
  }

  private static ClusterEvent read(InputReader reader, byte[] value) {
    return reader.read(new ConsumerRecord<>(TOPIC, 0, 0, null, value), NOW.toEpochMilli());
  }

  private static InputReader reader(Deserializer<Event> deserializer) {
    return new InputReader(deserializer, new RegistryRetry());
  }
}
