package io.tenantmeter.it.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.MappingIterator;
import io.tenantmeter.it.support.Checkout;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.server.api.Json;
import io.tenantmeter.testkit.history.Histories;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** One directory of what an earlier build left in Kafka and on disk. */
record StoredFormat(Path directory) {
  static final Path ALL = Checkout.file("integration-tests/stored-formats");
  static final int PARTITIONS = 2;

  /** The one cluster with final time. */
  static final String SETTLED = "settled";

  /**
   * One record in Kafka.
   *
   * @param topic without the prefix
   */
  @SuppressWarnings("ArrayRecordComponent") // Only written and read, never compared.
  record Stored(String topic, int partition, long offset, byte[] key, byte[] value) {}

  Path registry() {
    return directory.resolve("registry.json");
  }

  /** All that counts, whether the stores have it or it still waits in a topic. */
  List<Event> events() throws IOException {
    try (InputStream in = InputFiles.open(directory.resolve("events.jsonl.gz").toString())) {
      return new String(in.readAllBytes(), UTF_8).lines().map(EventJson::parse).toList();
    }
  }

  List<Stored> records() throws IOException {
    try (InputStream in = InputFiles.open(directory.resolve("kafka.jsonl.gz").toString());
        MappingIterator<Stored> records = Json.MAPPER.readerFor(Stored.class).readValues(in)) {
      return records.readAll();
    }
  }

  void write(List<Event> events, List<Stored> records) throws IOException {
    try (OutputStream out = create("events.jsonl.gz")) {
      out.write(Histories.jsonLines(events).getBytes(UTF_8));
    }
    try (OutputStream out = create("kafka.jsonl.gz")) {
      Json.MAPPER.writer().withRootValueSeparator("\n").writeValues(out).writeAll(records).close();
    }
  }

  private OutputStream create(String name) throws IOException {
    return new GZIPOutputStream(Files.newOutputStream(directory.resolve(name)));
  }

  @Override
  public String toString() {
    return directory.getFileName().toString();
  }
}
