package io.tenantmeter.it.release;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.schemas.TopicNames;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * An event, and the record that a producer of the release made of it.
 *
 * @param key the container's id, or null
 * @param value JSON, or Avro under the schema id that the release's registry gave
 */
@SuppressWarnings("ArrayRecordComponent") // Only written and read, never compared.
record FrozenInput(String eventJson, String key, byte[] value) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static List<FrozenInput> read(Path file) throws IOException {
    try (InputStream in = InputFiles.open(file.toString());
        MappingIterator<FrozenInput> inputs = JSON.readerFor(FrozenInput.class).readValues(in)) {
      return inputs.readAll();
    }
  }

  static void write(List<FrozenInput> inputs, Path file) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      JSON.writer().withRootValueSeparator("\n").writeValues(out).writeAll(inputs).close();
    }
  }

  static List<Event> events(List<FrozenInput> inputs) {
    return inputs.stream().map(FrozenInput::event).toList();
  }

  static String topicOf(Event event) {
    return event instanceof Event.Snapshot
        ? TopicNames.DEFAULT.schedulerSnapshots()
        : TopicNames.DEFAULT.containerEvents();
  }

  /** Null for a snapshot or a heartbeat. */
  static String containerIdOf(Event event) {
    return event instanceof Event.Container container ? container.value().getContainerId() : null;
  }

  Event event() {
    return EventJson.parse(eventJson);
  }
}
