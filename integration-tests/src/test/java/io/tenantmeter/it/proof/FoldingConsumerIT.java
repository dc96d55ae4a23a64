package io.tenantmeter.it.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.KafkaFixture;
import io.tenantmeter.topology.wire.FoldingConsumer;
import io.tenantmeter.topology.wire.Folds;
import io.tenantmeter.topology.wire.PackedRecords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.processor.api.Record;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Something happens between two small polls, while records are held that the caller has not seen.
 */
class FoldingConsumerIT {
  private static final int RECORDS = 10 * FoldingConsumer.SMALL_POLL_RECORDS;

  /** Run at a consumer's third poll that brings records, on its thread. */
  private static final ThreadLocal<Runnable> DISTURBANCE = new ThreadLocal<>();

  private final Broker broker = Broker.of(KafkaFixture.shared());
  private final String topic = broker.topics().containerEvents();
  private final List<Long> seen = new ArrayList<>();
  private int assignments;
  private int failedPolls;

  @BeforeEach
  @SuppressWarnings("FutureReturnValueIgnored") // A lost record fails the test.
  void fillTheTopic() throws Exception {
    try (Admin admin = Admin.create(broker.clientSettings())) {
      admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
    }
    Properties settings = broker.clientSettings();
    settings.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    ByteArraySerializer bytes = new ByteArraySerializer();
    try (var producer = new KafkaProducer<>(settings, bytes, bytes)) {
      for (int i = 0; i < RECORDS; i++) {
        producer.send(new ProducerRecord<>(topic, new byte[1]));
      }
    }
  }

  @Test
  void aRebalanceRepeatsNoRecord() {
    readAll(FoldingConsumer::enforceRebalance);

    assertThat(assignments).isEqualTo(2);
    assertThat(seen).isEqualTo(LongStream.range(0, RECORDS).boxed().toList());
  }

  @Test
  void aFailedPollLosesNoRecord() {
    readAll(FoldingConsumer::wakeup);

    assertThat(failedPolls).isEqualTo(1);
    assertThat(seen).isEqualTo(LongStream.range(0, RECORDS).boxed().toList());
  }

  private void readAll(Consumer<FoldingConsumer> disturbance) {
    Map<String, String> settings =
        Map.of(
            ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG,
            broker.bootstrapServers(),
            ConsumerConfig.GROUP_ID_CONFIG,
            topic,
            ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
            "false",
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
            "earliest",
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            Integer.toString(RECORDS),
            ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG,
            Disturber.class.getName());
    try (FoldingConsumer consumer = new FoldingConsumer(settings, 1 << 20)) {
      DISTURBANCE.set(() -> disturbance.accept(consumer));
      consumer.subscribe(List.of(topic), new AssignmentCounter());
      await()
          .pollInSameThread()
          .pollInterval(Duration.ofMillis(1))
          .atMost(ChildProcess.PATIENCE)
          .until(
              () -> {
                readSome(consumer);
                return !seen.isEmpty() && seen.get(seen.size() - 1) == RECORDS - 1;
              });
    } finally {
      DISTURBANCE.remove();
    }
  }

  private void readSome(FoldingConsumer consumer) {
    try {
      for (var fold : consumer.poll(Duration.ofMillis(100))) {
        var packs = Folds.unfold(new Record<>(fold.key(), fold.value(), 0, fold.headers()), null);
        PackedRecords.unpack(packs).forEach(record -> seen.add(record.offset()));
      }
    } catch (WakeupException e) {
      failedPolls++;
    }
  }

  private final class AssignmentCounter implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
      assignments++;
    }
  }

  /** Public, as Kafka makes it by its name. */
  public static final class Disturber implements ConsumerInterceptor<byte[], byte[]> {
    private int polls;

    @Override
    public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
      if (++polls == 3) {
        DISTURBANCE.get().run();
      }
      return records;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void configure(Map<String, ?> configs) {}

    @Override
    public void close() {}
  }
}
