package io.tenantmeter.it.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.schemas.TopicNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes to a server's input topics as an outside producer does. */
final class FrozenInputProducer implements AutoCloseable {
  private final KafkaProducer<String, byte[]> producer;

  FrozenInputProducer(ServerProcess server) {
    producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", server.bootstrapServers()),
            new StringSerializer(),
            new ByteArraySerializer());
  }

  /** Returns once the broker has them all. */
  void send(List<FrozenInput> inputs) throws ExecutionException, InterruptedException {
    List<Future<RecordMetadata>> receipts = new ArrayList<>();
    for (FrozenInput input : inputs) {
      String topic = FrozenInput.topicOf(input.event());
      receipts.add(producer.send(new ProducerRecord<>(topic, input.key(), input.value())));
    }
    for (Future<RecordMetadata> receipt : receipts) {
      receipt.get();
    }
  }

  /** Sends a value that is no event. */
  void sendText(String value) throws ExecutionException, InterruptedException {
    String topic = TopicNames.DEFAULT.containerEvents();
    producer.send(new ProducerRecord<>(topic, "refused", value.getBytes(UTF_8))).get();
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
