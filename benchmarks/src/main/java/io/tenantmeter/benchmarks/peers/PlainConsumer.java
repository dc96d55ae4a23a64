package io.tenantmeter.benchmarks.peers;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.serde.EventDeserializer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The floor: it decodes every event, and once a second says how much use it has seen. */
final class PlainConsumer {
  private PlainConsumer() {}

  static void run(Job job) {
    Properties settings = job.settings(Tuning.CONSUMER);
    settings.put(ConsumerConfig.GROUP_ID_CONFIG, job.peer().label());
    var events = new EventDeserializer(Job.registry(job.registryUrl()));
    try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), events);
        var producer =
            new KafkaProducer<>(
                job.settings(Map.of()), new StringSerializer(), new ByteArraySerializer())) {
      consumer.subscribe(
          List.of(job.topics().containerEvents(), job.topics().schedulerSnapshots()));
      WindowSums total = WindowSums.ZERO;
      while (!Thread.currentThread().isInterrupted()) {
        long endNanos = System.nanoTime() + Tuning.COMMIT_INTERVAL.toNanos();
        while (System.nanoTime() - endNanos < 0) {
          for (ConsumerRecord<byte[], Event> record : consumer.poll(Duration.ofMillis(100))) {
            if (record.value().value() instanceof ContainerEvent event) {
              total = total.plus(WindowSums.of(event));
            }
          }
        }
        // The next total replaces one that is lost.
        var unused = producer.send(new ProducerRecord<>(job.outputTopic(), "all", total.toBytes()));
      }
    }
  }
}
