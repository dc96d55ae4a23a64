package io.tenantmeter.app.repair;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.server.client.Endpoints;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the dead letters that were committed when the reading began, and no later ones. */
final class DeadLetterTopic {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration POLL = Duration.ofMillis(200);

  private DeadLetterTopic() {}

  static void forEach(Endpoints endpoints, Consumer<DeadLetter> action) {
    try (KafkaConsumer<byte[], byte[]> consumer = consumer(endpoints)) {
      String topic = endpoints.topics().deadLetters();
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic, PATIENCE).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      if (partitions.isEmpty()) {
        throw new CommandFailure(
            "There is no topic " + topic + " at " + endpoints.bootstrapServers());
      }
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, PATIENCE);
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      read(consumer, ends, action);
    } catch (KafkaException e) {
      throw new CommandFailure(
          "Cannot read dead letters from Kafka at %s: %s"
              .formatted(endpoints.bootstrapServers(), CommandFailure.rootMessage(e)),
          e);
    }
  }

  private static void read(
      KafkaConsumer<byte[], byte[]> consumer,
      Map<TopicPartition, Long> ends,
      Consumer<DeadLetter> action) {
    Map<TopicPartition, Long> left = new HashMap<>(ends);
    long progressNanos = System.nanoTime();
    while (true) {
      left.entrySet().removeIf(end -> consumer.position(end.getKey(), PATIENCE) >= end.getValue());
      if (left.isEmpty()) {
        return;
      }
      if (System.nanoTime() - progressNanos > PATIENCE.toNanos()) {
        throw new KafkaException("it sent nothing for " + PATIENCE.toSeconds() + " s");
      }
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (record.offset()
            < left.getOrDefault(new TopicPartition(record.topic(), record.partition()), 0L)) {
          action.accept(new DeadLetter(record));
          progressNanos = System.nanoTime();
        }
      }
    }
  }

  private static KafkaConsumer<byte[], byte[]> consumer(Endpoints endpoints) {
    Map<String, Object> properties = new HashMap<>(endpoints.kafka());
    properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    return new KafkaConsumer<>(
        properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }
}
