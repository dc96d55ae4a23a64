package io.tenantmeter.topology;

import static io.tenantmeter.topology.Events.CLUSTER;
import static io.tenantmeter.topology.Events.allocated;
import static io.tenantmeter.topology.Events.heartbeat;
import static io.tenantmeter.topology.Events.minute;
import static io.tenantmeter.topology.Events.released;
import static io.tenantmeter.topology.Events.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.UnknownClusterException;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.avro.TenantUtilization;
import io.tenantmeter.topology.runtime.DrivenPipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishedRowsTest {
  private final Map<String, TenantUtilization> latest = new HashMap<>();
  private DrivenPipeline pipeline;

  @BeforeEach
  void start(@TempDir Path dir) {
    pipeline = new DrivenPipeline(dir);
  }

  @AfterEach
  void stop() {
    pipeline.close();
  }

  @Test
  void aCorrectionPublishesOnlyTheRowsThatItChanges() {
    send(
        allocated(minute(0), "c", "a", 1),
        allocated(minute(0), "d", "b", 1),
        heartbeat(minute(30)));
    List<String> keys = send(allocated(minute(10), "e", "a", 1), released(minute(11), "e"));
    assertThat(keys).contains(key("root.a", 10)).noneMatch(key -> key.contains("root.b"));
    assertThat(keys).doesNotContain(key("root.a", 9), key("root.a", 11));
    assertThat(latest.get(key("root.a", 10)).getAvgYarnCpuAllocation()).isEqualTo(2);
    assertThat(pipeline.status().counts().corrections()).isEqualTo(2);
  }

  @Test
  void aRepeatPublishesNothing() {
    Event[] events = {allocated(minute(0), "c", "a", 1), released(minute(3), "c")};
    send(events);
    assertThat(send(events)).isEmpty();
    assertThat(pipeline.status().counts().repeats()).isEqualTo(2);
  }

  @Test
  void aRowThatACorrectionRemovesGetsATombstone() {
    send(allocated(minute(0), "c", "a", 1), heartbeat(minute(3000)));
    assertThat(latest).containsKey(key("root.a", 2999));
    send(released(minute(2), "c"));
    assertThat(latest.keySet().stream().filter(key -> key.contains("\"POOL\"")))
        .containsExactlyInAnyOrder(key("root.a", 0), key("root.a", 1));
  }

  @Test
  void aMeanIsPublishedAgainWhenOnlyItsMinuteGrows() {
    send(allocated(minute(0), "c", "a", 1), released(minute(0).plusSeconds(10), "c"));
    assertThat(latest.get(key("root.a", 0)).getAvgYarnCpuAllocation()).isEqualTo(1);
    send(heartbeat(minute(0).plusSeconds(40)));
    assertThat(latest.get(key("root.a", 0)).getAvgYarnCpuAllocation()).isEqualTo(0.25);
  }

  @Test
  void aForgottenClusterLosesItsRowsAndCanBeLoadedAgain() {
    send(allocated(minute(0), "c", "wrong", 8), heartbeat(minute(90)));
    pipeline.forget(CLUSTER);
    assertThat(pipeline.reports().clusters()).isEmpty();
    assertThatThrownBy(() -> pipeline.reports().report(CLUSTER, Query.ALL))
        .isInstanceOf(UnknownClusterException.class);

    send(allocated(minute(0), "c", "a", 1), heartbeat(minute(1)));
    Report report = pipeline.reports().report(CLUSTER, Query.ALL);
    assertThat(report.tenants()).hasSize(1);
    assertThat(row(report, "root.a").vcoreSeconds()).isEqualTo(60);
    assertThat(latest.values())
        .isNotEmpty()
        .allMatch(row -> row.getWindowStart() == minute(0).toEpochMilli());
    assertThat(latest).containsKey(key("root.a", 0)).doesNotContainKey(key("root.wrong", 0));
  }

  @Test
  void aStrayRecordOnAnInternalTopicIsADeadLetter() {
    for (String topic :
        List.of(pipeline.layout().deltasTopic(), pipeline.layout().reroutedTopic())) {
      pipeline.pipe(topic, new TestRecord<>((byte[]) null, "\1garbage".getBytes(UTF_8), minute(0)));
      pipeline.pipe(topic, new TestRecord<>((byte[]) null, (byte[]) null, minute(0)));
    }
    assertThat(send(allocated(minute(0), "c", "a", 1))).contains(key("root.a", 0));
    assertThat(pipeline.read(TopicNames.DEFAULT.deadLetters())).hasSize(4);
    assertThat(pipeline.status().counts().deadLetters()).isEqualTo(Map.of("UNREADABLE", 4L));
  }

  /** Returns the keys of the minute rows that the events caused, and checks their revisions. */
  private List<String> send(Event... events) {
    pipeline.send(List.of(events));
    pipeline.catchUp();
    List<String> keys = new ArrayList<>();
    for (var record : pipeline.read(TopicNames.DEFAULT.minuteRows())) {
      String key = new String(record.key(), UTF_8);
      keys.add(key);
      TenantUtilization old = latest.remove(key);
      if (record.value() != null) {
        latest.put(key, pipeline.row(record.value()));
        assertThat(latest.get(key).getRevision())
            .isGreaterThan(old == null ? 0 : old.getRevision());
      }
    }
    return keys;
  }

  private static String key(String queue, long minutes) {
    return "{\"cluster\":\"default\",\"scope\":\"POOL\",\"tenantName\":\"%s\",\"windowStart\":%d}"
        .formatted(queue, minute(minutes).toEpochMilli());
  }
}
