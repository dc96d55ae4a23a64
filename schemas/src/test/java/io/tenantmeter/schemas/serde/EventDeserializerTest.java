package io.tenantmeter.schemas.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.RegistryUnavailableException;
import io.tenantmeter.schemas.avro.SchedulerSnapshot;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventDeserializerTest {
  private static final Event USAGE =
      EventJson.parse(
          """
          {"type":"USAGE","time":1772445600000,"containerId":"c","queue":"q","user":"zoë\uFFFD",
           "vcores":0.25,"memoryMb":7,"otherResources":{"gpu":1},"periodMs":5,"usedVcores":0.1}""");
  private static final Event SNAPSHOT =
      EventJson.parse(
          """
          {"type":"SNAPSHOT","time":1772445600000,"capacity":{"vcores":4,"memoryMb":8},
           "queues":[{"name":"a","capacityType":"PERCENT","percent":5,"max":{"vcores":0}},{"name":"b"}]}""");
  private static final Event HEARTBEAT = EventJson.parse("{\"type\":\"HEARTBEAT\",\"time\":7}");

  private interface Fields {
    void write(Encoder out) throws IOException;
  }

  private final MemoryRegistry registry = new MemoryRegistry();
  private final AvroSerializer<SpecificRecord> serializer = new AvroSerializer<>(registry);
  private final EventDeserializer deserializer = new EventDeserializer(registry);

  @Test
  void readsWhatTheSerializerWroteAndAsksForEachSchemaOnce() {
    for (Event event : List.of(USAGE, SNAPSHOT, USAGE, SNAPSHOT)) {
      assertThat(read(serializer.serialize("t", event.value()))).isEqualTo(event);
    }
    assertThat(registry.schemas).hasSize(2);
    assertThat(registry.lookups).isEqualTo(2);
  }

  @Test
  void registersTheSchemaOfTheAvscFile() throws IOException {
    serializer.serialize("t", SNAPSHOT.value());
    Schema file = new Schema.Parser().parse(new File("src/main/avro/SchedulerSnapshot.avsc"));
    assertThat(new Schema.Parser().parse(registry.schemas.get(0)).toString())
        .isEqualTo(file.toString());
  }

  @Test
  void aConsumersDeserializerGivesTheGeneratedClass() {
    try (AvroDeserializer<SchedulerSnapshot> plain = new AvroDeserializer<>(registry)) {
      assertThat(plain.deserialize("t", serializer.serialize("t", SNAPSHOT.value())))
          .isEqualTo(SNAPSHOT.value());
      assertThat(plain.deserialize("t", null)).isNull();
    }
  }

  @Test
  void findsTheSchemaInAHeader() {
    byte[] prefixed = serializer.serialize("t", USAGE.value());
    Headers headers = new RecordHeaders();
    headers.add(
        AvroDeserializer.SCHEMA_HEADER,
        ByteBuffer.allocate(17).put((byte) 1).putLong(9, 1).array());
    assertThat(
            deserializer.deserialize(
                "t", headers, Arrays.copyOfRange(prefixed, 5, prefixed.length)))
        .isEqualTo(USAGE);
  }

  @Test
  void readsJson() {
    assertThat(read(EventJson.format(USAGE).getBytes(UTF_8))).isEqualTo(USAGE);
  }

  @Test
  void readsAWriterWithAFieldMoreAndOptionalFieldsFewer() throws IOException {
    byte[] value =
        heartbeatWith(
            "{\"type\":\"array\",\"items\":\"string\"}",
            out -> {
              out.writeLong(1);
              out.writeString("rack-1");
              out.writeLong(0);
            });
    assertThat(read(value)).isEqualTo(HEARTBEAT);
  }

  @Test
  void anUnknownIdIsRefusedUntilItIsRegistered() {
    byte[] value = serializer.serialize("t", USAGE.value());
    String schema = registry.schemas.remove(0);
    assertRefused(value, Refusal.UNKNOWN_SCHEMA, "id 1");
    registry.schemas.add(schema);
    assertThat(read(value)).isEqualTo(USAGE);
  }

  @Test
  void anOutageIsNoRefusal() {
    byte[] value = serializer.serialize("t", USAGE.value());
    registry.down = true;
    assertThatThrownBy(() -> read(value)).isInstanceOf(RegistryUnavailableException.class);
    registry.down = false;
    assertThat(read(value)).isEqualTo(USAGE);
  }

  @Test
  void refusesAValueThatIsAbsentCutOrTooLong() {
    byte[] value = serializer.serialize("t", SNAPSHOT.value());
    assertRefused(null, Refusal.UNREADABLE, "no value");
    for (int length = 0; length < value.length; length++) {
      assertRefused(Arrays.copyOf(value, length), Refusal.UNREADABLE, "");
    }
    assertRefused(Arrays.copyOf(value, value.length + 1), Refusal.UNREADABLE, "longer than");
    assertRefused(Arrays.copyOf(value, Limits.EVENT_BYTES + 1), Refusal.OVER_LIMIT, "8 MB");
  }

  @Test
  void refusesBrokenUtf8() {
    byte[] value = serializer.serialize("t", USAGE.value());
    value[new String(value, StandardCharsets.ISO_8859_1).indexOf("zo")] = (byte) 0xff;
    assertRefused(value, Refusal.UNREADABLE, "not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"string\"",
        "\"bytes\"",
        "{\"type\":\"array\",\"items\":\"null\"}",
        "{\"type\":\"map\",\"values\":\"null\"}",
        "{\"type\":\"fixed\",\"name\":\"F\",\"size\":2000000000}"
      })
  void believesNoDeclaredLength(String type) throws IOException {
    for (long length : List.of(2_000_000_000L, Long.MAX_VALUE, Long.MIN_VALUE, -5L)) {
      assertRefused(heartbeatWith(type, out -> out.writeLong(length)), Refusal.UNREADABLE, "");
    }
  }

  @Test
  void refusesARecursiveSchema() throws IOException {
    assertRefused(
        heartbeatWith("[\"null\",\"Mine\"]", out -> out.writeIndex(0)),
        Refusal.UNREADABLE,
        "recursive");
  }

  @Test
  void refusesASchemaThatDoublesAtEachLevel() throws IOException {
    String type = "{\"type\":\"record\",\"name\":\"R0\",\"fields\":[]}";
    for (int level = 1; level <= 50; level++) {
      type =
          """
          {"type":"record","name":"R%d","fields":[{"name":"a","type":%s},{"name":"b","type":"R%d"}]}"""
              .formatted(level, type, level - 1);
    }
    assertRefused(heartbeatWith(type, out -> {}), Refusal.UNREADABLE, "types");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"string\"",
        "syntax = \"proto3\";",
        "{\"type\":\"record\",\"name\":\"Order\",\"fields\":[{\"name\":\"id\",\"type\":\"long\"}]}"
      })
  void refusesAForeignSchema(String schema) {
    registry.register("t-value", schema);
    assertRefused(new byte[] {0, 0, 0, 0, 1, 2}, Refusal.UNREADABLE, "");
  }

  /** A heartbeat from a writer who has only the needed fields, and one of their own. */
  private byte[] heartbeatWith(String ownType, Fields own) throws IOException {
    int id =
        registry.register(
            "t-value",
            """
            {"type":"record","name":"Mine","fields":[
              {"name":"type","type":{"type":"enum","name":"EventType","symbols":["HEARTBEAT"]}},
              {"name":"time","type":{"type":"long","logicalType":"timestamp-millis"}},
              {"name":"own","type":%s}]}"""
                .formatted(ownType));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(ByteBuffer.allocate(5).putInt(1, id).array());
    Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
    out.writeEnum(0);
    out.writeLong(HEARTBEAT.timeMs());
    own.write(out);
    return bytes.toByteArray();
  }

  private Event read(byte[] value) {
    return deserializer.deserialize("t", new RecordHeaders(), value);
  }

  private void assertRefused(byte[] value, Refusal refusal, String cause) {
    assertThatThrownBy(() -> read(value))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            InvalidEventException.class, e -> assertThat(e.refusal()).isEqualTo(refusal));
  }
}
