package io.tenantmeter.it.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.testkit.Dice;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Producers as they come: Avro or JSON, with the right key, a wrong one or none. */
final class Feed implements AutoCloseable {
  private final TopicNames topics;
  private final Dice dice;
  private final AvroSerializer<SpecificRecord> avro;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();

  Feed(Broker broker, long seed) {
    topics = broker.topics();
    dice = new Dice(seed);
    avro = new AvroSerializer<>(broker.registry());
    Properties settings = broker.clientSettings();
    // It must outlast every outage, so that what the test sent is what the topics hold.
    settings.put(
        ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, (int) ChildProcess.PATIENCE.toMillis() * 2);
    settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, ChildProcess.PATIENCE.toMillis());
    // A new partition can refuse the first batch and take later ones, and then refuses it for good.
    settings.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Only this needs the registry. */
  ProducerRecord<byte[], byte[]> encode(Event event) {
    String topic =
        event instanceof Event.Snapshot ? topics.schedulerSnapshots() : topics.containerEvents();
    byte[] value =
        dice.chance(0.8)
            ? avro.serialize(topic, event.value())
            : EventJson.format(event).getBytes(UTF_8);
    String id =
        event instanceof Event.Container container ? container.value().getContainerId() : null;
    String key = dice.oneOf(id, id, null, "wrong" + dice.between(1, 9));
    return new ProducerRecord<>(topic, key == null ? null : key.getBytes(UTF_8), value);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps a failure for flush.
  void send(ProducerRecord<byte[], byte[]> record) {
    assertNoFailure();
    producer.send(record, (sent, error) -> failure.compareAndSet(null, error));
  }

  /** Returns once the broker has them. */
  void publish(List<Event> events) {
    events.forEach(event -> send(encode(event)));
    flush();
  }

  void flush() {
    producer.flush();
    assertNoFailure();
  }

  private void assertNoFailure() {
    assertThat(failure.get()).as("a failure to send").isNull();
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
