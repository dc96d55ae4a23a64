package io.tenantmeter.sources.yunikorn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.sources.common.JsonTrees;
import io.tenantmeter.testkit.yunikorn.FakeYunikorn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Reads the examples of Apache YuniKorn's manual and web mock. */
@Tag("public-data")
class PublishedExamplesTest extends CollectorFixture {
  private static final String QUEUES = "/ws/v1/partition/default/queues";

  @Test
  void theManualsAnswers() throws IOException {
    scheduler.answer("/ws/v1/partitions", read("docs-partitions.json"));
    scheduler.answer(QUEUES, read("docs-queues.json"));
    scheduler.answer(FakeYunikorn.ACTIVE, read("docs-applications.json"));
    pollAt(10);
    assertThat(containerEvents())
        .extracting("type", "applicationId", "queue", "vcores", "memoryMb")
        .containsExactly(
            tuple(EventType.REQUESTED, "application-0001", "root.default", 4.0, 3815L),
            tuple(EventType.ALLOCATED, "application-0001", "root.default", 4.0, 3815L),
            tuple(EventType.ALLOCATED, "application-0002", "root.default", 2.0, 1907L),
            tuple(EventType.ALLOCATED, "application-0002", "root.default", 2.0, 1907L));
    assertThat(lastSnapshot().getCapacity())
        .containsEntry("vcores", 1.0)
        .containsEntry("memoryMb", 954.0);
    assertThat(lastSnapshot().getQueues())
        .extracting("name", "min")
        .contains(tuple("root.default", Map.of("vcores", 0.08, "memoryMb", 51.0)));
  }

  @Test
  void theManualsRecords() throws IOException {
    List<RingRecord> records = new ArrayList<>();
    for (JsonNode record : parse(read("docs-events-batch.json")).path("EventRecords")) {
      records.add(RingRecord.read(record));
    }
    for (String line : read("docs-events-stream.ndjson").lines().toList()) {
      records.add(RingRecord.read(parse(line)));
    }
    assertThat(records.get(1).resources().amounts())
        .containsEntry("vcores", 8.0)
        .containsEntry("hugepages-1Gi", 0.0);
    assertThat(records)
        .hasSize(7)
        .filteredOn(record -> record.kind() != RingRecord.Kind.IRRELEVANT)
        .map(record -> tuple(record.kind(), record.referenceId(), record.timeMs()))
        .containsExactly(tuple(RingRecord.Kind.REQUEST, "alloc-1", 1708465452903L));
  }

  @Test
  void theWebMocksAnswers() throws IOException {
    JsonNode mock = parse(read("web-mock-json-db.json"));
    scheduler.answer("/ws/v1/partitions", mock.get("partitions").toString());
    scheduler.answer(QUEUES, mock.get("queues").toString());
    scheduler.answer(FakeYunikorn.ACTIVE, mock.get("apps").toString());
    pollAt(10);
    assertThat(notices).noneMatch(line -> line.startsWith("Cannot publish"));
    assertThat(containerEvents().get(0).getOtherResources())
        .isEqualTo(Map.of("nvidia.com/gpu", 5L, "pods", 1L));
    assertThat(lastSnapshot().getQueues())
        .hasSameSizeAs(mock.get("queues").findValues("queuename"))
        .extracting("name", "max")
        .contains(tuple("root.inactive", null));
  }

  private static JsonNode parse(String json) throws IOException {
    return JsonTrees.parse(json.getBytes(UTF_8));
  }

  private static String read(String name) throws IOException {
    return Files.readString(
        Path.of(System.getProperty("tenantmeter.publicData"), "yunikorn", name));
  }
}
