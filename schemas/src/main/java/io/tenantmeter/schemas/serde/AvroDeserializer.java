package io.tenantmeter.schemas.serde;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.avro.ContainerEvent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.FastReaderBuilder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads Confluent's wire format into this jar's generated records, from any writer's schema that
 * resolves to theirs. The schema is named by a prefix or by a header. Bytes that cannot be read
 * throw {@link InvalidEventException}; {@link RegistryUnavailableException} means try again. One
 * thread at a time may use it.
 */
public final class AvroDeserializer<T extends SpecificRecord> implements Deserializer<T> {
  /** Where newer Confluent clients may name the schema. Records written on must not keep it. */
  public static final String SCHEMA_HEADER = "__value_schema_id";

  private static final int ID_BYTES = 1 + Integer.BYTES;
  private static final int GUID_BYTES = 1 + 2 * Long.BYTES;
  private static final int MAX_READERS = 1000;
  private static final int STEPS_PER_BYTE = 16;

  /** Reads the value that the decoder is on. */
  private interface BodyReader {
    SpecificRecord read(KnownSubjects known) throws IOException;
  }

  private record Plan(BodyReader reader, int itemCost, boolean isCurrentContainerEvent) {}

  private final Function<Schema, Schema> readerSchema;
  private final BoundedDecoder decoder = new BoundedDecoder();
  private final Map<ByteBuffer, Plan> plans = new HashMap<>();
  private byte[] lastName = {};
  private @Nullable Plan lastPlan;
  private byte @Nullable [] ownName;
  private @Nullable SchemaRegistry registry;

  /**
   * For a consumer's {@code value.deserializer}: it takes {@link RegistryConfig}'s properties and
   * gives the generated class that has the name of the writer's record.
   */
  public AvroDeserializer() {
    readerSchema = AvroDeserializer::generatedSchema;
  }

  /** Gives the generated class that has the name of the writer's record. */
  public AvroDeserializer(SchemaRegistry registry) {
    this(registry, AvroDeserializer::generatedSchema);
  }

  AvroDeserializer(SchemaRegistry registry, Function<Schema, Schema> readerSchema) {
    this.registry = registry;
    this.readerSchema = readerSchema;
  }

  @Override
  public void configure(Map<String, ?> properties, boolean isKey) {
    if (registry == null) {
      registry = new RegistryClient(properties);
    }
  }

  @Override
  public @Nullable T deserialize(String topic, byte @Nullable [] data) {
    return data == null ? null : read(null, data, KnownSubjects.NONE);
  }

  @Override
  public @Nullable T deserialize(String topic, Headers headers, byte @Nullable [] data) {
    return data == null ? null : read(schemaHeader(headers), data, KnownSubjects.NONE);
  }

  static byte @Nullable [] schemaHeader(Headers headers) {
    Header header = headers.lastHeader(SCHEMA_HEADER);
    return header == null ? null : header.value();
  }

  @SuppressWarnings(
      "unchecked") // As with any Deserializer, the caller names the class that it expects.
  T read(byte @Nullable [] header, byte[] data, KnownSubjects known) {
    byte[] name = header == null ? data : header;
    int nameLength = nameLength(name);
    Plan plan = plan(name, nameLength);
    long items = Math.min(data.length, (long) data.length * STEPS_PER_BYTE / plan.itemCost());
    decoder.reset(data, header == null ? nameLength : 0, items);
    T record;
    try {
      record = (T) plan.reader().read(known);
    } catch (IOException | RuntimeException e) {
      throw unreadable("the Avro value cannot be read: " + e.getMessage());
    }
    if (decoder.remainingBytes() > 0) {
      throw unreadable("the Avro value is longer than its schema says");
    }
    return record;
  }

  int ownBodyOffset(byte @Nullable [] header, byte[] data, int from, int to) {
    if (header != null) {
      return isOwnName(header, 0, header.length) ? from : -1;
    }
    return ownName != null && isOwnName(data, from, to) ? from + ownName.length : -1;
  }

  private boolean isOwnName(byte[] name, int from, int to) {
    return ownName != null
        && Arrays.equals(
            ownName, 0, ownName.length, name, from, Math.min(to, from + ownName.length));
  }

  private static int nameLength(byte[] name) {
    if (name.length >= ID_BYTES && name[0] == 0) {
      return ID_BYTES;
    }
    if (name.length >= GUID_BYTES && name[0] == 1) {
      return GUID_BYTES;
    }
    throw unreadable("the value names no schema in Confluent's wire format");
  }

  private Plan plan(byte[] name, int length) {
    if (lastPlan != null && Arrays.equals(lastName, 0, lastName.length, name, 0, length)) {
      return lastPlan;
    }
    if (plans.size() >= MAX_READERS) {
      plans.clear();
    }
    byte[] key = Arrays.copyOf(name, length);
    // An unknown id is not remembered: the registry may give it to a real schema a moment later.
    Plan plan = plans.computeIfAbsent(ByteBuffer.wrap(key), unused -> compile(fetch(key)));
    lastName = key;
    lastPlan = plan;
    ownName = plan.isCurrentContainerEvent() ? key : ownName;
    return plan;
  }

  private String fetch(byte[] name) {
    SchemaRegistry source = requireNonNull(registry, "configure was not called");
    ByteBuffer bytes = ByteBuffer.wrap(name);
    if (bytes.get() == 0) {
      int id = bytes.getInt();
      return known(source.schemaById(id), "id " + id);
    }
    UUID guid = new UUID(bytes.getLong(), bytes.getLong());
    return known(source.schemaByGuid(guid), "GUID " + guid);
  }

  private static String known(@Nullable String schema, String name) {
    if (schema == null) {
      throw new InvalidEventException(
          Refusal.UNKNOWN_SCHEMA, "the registry has no schema with " + name);
    }
    return schema;
  }

  private Plan compile(String text) {
    WriterSchema writer = WriterSchema.parse(text);
    if (writer.schema().getType() != Schema.Type.RECORD) {
      throw unreadable("the writer's schema is not a record");
    }
    Schema reader = readerSchema.apply(writer.schema());
    try {
      if (ContainerEventReader.isOwn(writer.schema())) {
        return new Plan(
            new ContainerEventReader(writer.schema(), decoder)::read,
            writer.itemCost(),
            writer.schema().getFields().size() == reader.getFields().size());
      }
      DatumReader<SpecificRecord> resolving =
          new FastReaderBuilder(GeneratedClasses.data()).createDatumReader(writer.schema(), reader);
      return new Plan(unused -> resolving.read(null, decoder), writer.itemCost(), false);
    } catch (IOException | RuntimeException e) {
      throw unreadable("the writer's schema is no " + reader.getName() + ": " + e.getMessage());
    }
  }

  private static Schema generatedSchema(Schema writer) {
    SpecificData data = GeneratedClasses.data();
    Class<?> type =
        ContainerEvent.class.getPackageName().equals(writer.getNamespace())
            ? data.getClass(writer)
            : null;
    if (type == null) {
      throw unreadable(writer.getFullName() + " is not one of Tenantmeter's records");
    }
    return data.getSchema(type);
  }

  private static InvalidEventException unreadable(String message) {
    return new InvalidEventException(Refusal.UNREADABLE, message);
  }
}
