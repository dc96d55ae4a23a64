package io.tenantmeter.schemas.serde;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a generated record as a zero byte, its schema's id and its Avro body. The schema is
 * registered under {@code <topic>-value} on first use. Threads may share it.
 */
public final class AvroSerializer<T extends SpecificRecord> implements Serializer<T> {
  private record Subject(String topic, Class<?> type) {}

  private record Format(int schemaId, DatumWriter<SpecificRecord> writer) {}

  private final Map<Subject, Format> formats = new HashMap<>();
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
  private final ByteBuffer prefix = ByteBuffer.allocate(1 + Integer.BYTES);
  private @Nullable SchemaRegistry registry;

  /** For a producer's {@code value.serializer}; it takes {@link RegistryConfig}'s properties. */
  public AvroSerializer() {}

  public AvroSerializer(SchemaRegistry registry) {
    this.registry = registry;
  }

  @Override
  public synchronized void configure(Map<String, ?> properties, boolean isKey) {
    if (registry == null) {
      registry = new RegistryClient(properties);
    }
  }

  @Override
  public synchronized byte @Nullable [] serialize(String topic, @Nullable T record) {
    if (record == null) {
      return null;
    }
    Format format =
        formats.computeIfAbsent(
            new Subject(topic, record.getClass()), unused -> format(topic, record.getSchema()));
    try {
      // Drops what a record that failed half way left behind.
      encoder.flush();
      bytes.reset();
      encoder.writeFixed(prefix.putInt(1, format.schemaId()).array());
      format.writer().write(record, encoder);
      encoder.flush();
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new SerializationException(e);
    }
  }

  private Format format(String topic, Schema schema) {
    int id = requireNonNull(registry, "configure was not called").registerValues(topic, schema);
    SpecificData data = GeneratedClasses.data();
    data.setCustomCoders(true);
    return new Format(id, new SpecificDatumWriter<>(schema, data));
  }
}
