package io.tenantmeter.it.support;

import static org.awaitility.Awaitility.await;

import io.tenantmeter.schemas.avro.TenantUtilization;
import io.tenantmeter.schemas.serde.AvroDeserializer;
import io.tenantmeter.testkit.rows.TopicRows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a reporting topic as an outside consumer does. */
public final class ReportingRows {
  private ReportingRows() {}

  /** All that is committed now. */
  public static TopicRows read(String bootstrapServers, String registryUrl, String topic) {
    Map<String, Object> properties =
        Map.of(
            "bootstrap.servers",
            bootstrapServers,
            "isolation.level",
            "read_committed",
            "key.deserializer",
            ByteArrayDeserializer.class,
            "value.deserializer",
            AvroDeserializer.class,
            "schema.registry.url",
            registryUrl);
    TopicRows rows = new TopicRows();
    try (var consumer = new KafkaConsumer<byte[], TenantUtilization>(properties)) {
      consumer.assign(
          consumer.partitionsFor(topic).stream()
              .map(each -> new TopicPartition(topic, each.partition()))
              .toList());
      consumer.seekToBeginning(List.of());
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      await()
          .pollInSameThread()
          .pollInterval(Duration.ofMillis(1))
          .atMost(ChildProcess.PATIENCE)
          .until(
              () -> {
                consumer
                    .poll(Duration.ofMillis(100))
                    .forEach(record -> rows.accept(record.key(), record.value()));
                return ends.keySet().stream()
                    .allMatch(each -> consumer.position(each) >= ends.get(each));
              });
    }
    return rows;
  }
}
