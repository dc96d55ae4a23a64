package io.tenantmeter.it.clients;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;

/**
 * Writes each record as a whole Avro container file, which the built-in classes cannot read, and
 * gives generic records, as Confluent's deserializer does.
 */
public final class ContainerFileSerde
    implements Serializer<GenericRecord>, Deserializer<GenericRecord> {
  @Override
  public void configure(Map<String, ?> properties, boolean isKey) {
    if (!properties.keySet().containsAll(List.of("schema.registry.url", "own.option"))) {
      throw new IllegalArgumentException("Configured with only " + properties.keySet());
    }
  }

  @Override
  public byte[] serialize(String topic, GenericRecord record) {
    if (record == null) {
      return null;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var file = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      file.create(record.getSchema(), bytes).append(record);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public GenericRecord deserialize(String topic, byte[] value) {
    if (value == null) {
      return null;
    }
    try (var file =
        new DataFileStream<GenericRecord>(
            new ByteArrayInputStream(value), new GenericDatumReader<>())) {
      return file.next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {}
}
