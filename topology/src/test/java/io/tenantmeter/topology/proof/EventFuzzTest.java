package io.tenantmeter.topology.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.serde.AvroDeserializer;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.EventDeserializer;
import io.tenantmeter.testkit.Case;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Fuzz;
import io.tenantmeter.testkit.MemoryRegistry;
import io.tenantmeter.testkit.history.Histories;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

/** Damaged input values are refused in clear words, or are events in good standing. */
class EventFuzzTest {
  private static final long NOW_MS = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();
  private static final List<Event> EVENTS =
      Histories.cluster(new Dice(3), "a", Duration.ofHours(1), 6);

  private final MemoryRegistry registry = new MemoryRegistry();
  private final EventDeserializer deserializer = new EventDeserializer(registry);

  @Test
  void json() {
    List<byte[]> lines =
        Stream.concat(
                EVENTS.stream().map(EventJson::format),
                Case.named("shares-mixed").jsonLines().lines())
            .map(line -> line.getBytes(UTF_8))
            .toList();

    Fuzz.run(lines, 20_000, Set.of(InvalidEventException.class), this::read);
  }

  @Test
  void avroInConfluentsFraming() {
    AvroSerializer<SpecificRecord> serializer = new AvroSerializer<>(registry);
    List<byte[]> values =
        EVENTS.stream().map(event -> serializer.serialize("in", event.value())).toList();

    Fuzz.run(values, 20_000, Set.of(InvalidEventException.class), this::read);
  }

  @Test
  void theHeaderThatNamesTheSchema() {
    byte[] framed = new AvroSerializer<>(registry).serialize("in", EVENTS.get(0).value());
    byte[] body = Arrays.copyOfRange(framed, 5, framed.length);

    Fuzz.run(
        List.of(Arrays.copyOf(framed, 5)),
        2_000,
        Set.of(InvalidEventException.class),
        header -> {
          Headers headers = new RecordHeaders().add(AvroDeserializer.SCHEMA_HEADER, header);
          assertThat(deserializer.deserialize("in", headers, body)).isEqualTo(EVENTS.get(0));
        });
  }

  private void read(byte[] value) {
    Event event = deserializer.deserialize("in", value);
    EventRules.check(event, NOW_MS);

    String line = EventJson.format(event);
    assertThat(EventJson.format(EventJson.parse(line))).isEqualTo(line);
  }
}
