package io.tenantmeter.it.proof;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.it.support.KafkaFixture;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.serde.EventDeserializer;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Queries;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.reference.Reference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One poll brings a batch from each input topic. Streams processes one, commits while the other
 * waits in its buffer, and then fails. What it committed for the waiting batch must lose nothing.
 */
class BufferedCommitIT {
  private final Broker broker = Broker.of(KafkaFixture.shared());
  private final AtomicReference<String> firstTopic = new AtomicReference<>();
  private final AtomicBoolean crashDue = new AtomicBoolean();

  @TempDir Path stateDir;

  @Test
  void aCrashAfterACommitLosesNoBufferedRecord() {
    List<Event> events = Histories.cluster(new Dice(1), "a", Duration.ofMinutes(20), 100);
    List<Event> snapshots = events.stream().filter(Event.Snapshot.class::isInstance).toList();
    assertThat(snapshots).hasSizeGreaterThan(1);
    Event heartbeat = Histories.heartbeat("a", events.get(0).timeMs());
    List<Event> opening = List.of(snapshots.get(0), heartbeat);

    try (LivePipeline pipeline = new LivePipeline(broker, stateDir);
        Feed feed = new Feed(broker, 1)) {
      pipeline.partitions = 1;
      pipeline.streams = Map.of("commit.interval.ms", "0");
      pipeline.deserializers = this::crashingOnceAtTheSecondTopic;
      pipeline.start();
      // Streams commits only for partitions that it has processed a record of.
      feed.publish(opening);
      pipeline.catchUp();

      crashDue.set(true);
      publishAtOneInstant(feed, events);
      pipeline.patiently().untilFalse(crashDue);
      pipeline.catchUp();

      assertThat(pipeline.counts().events()).isEqualTo(opening.size() + events.size());
      new Reference(events).verify(pipeline.reports(), Queries.WHOLE);
    }
  }

  /** In one transaction, so that both topics' records come in the same poll. */
  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if a send did.
  private void publishAtOneInstant(Feed feed, List<Event> events) {
    Properties settings = broker.clientSettings();
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, broker.topics().prefix() + "feed");
    ByteArraySerializer bytes = new ByteArraySerializer();
    try (var producer = new KafkaProducer<>(settings, bytes, bytes)) {
      producer.initTransactions();
      producer.beginTransaction();
      for (Event event : events) {
        producer.send(feed.encode(event));
      }
      producer.commitTransaction();
    }
  }

  private Deserializer<Event> crashingOnceAtTheSecondTopic() {
    EventDeserializer real = new EventDeserializer(broker.registry());
    return (topic, value) -> {
      if (crashDue.get()) {
        firstTopic.compareAndSet(null, topic);
        if (!topic.equals(firstTopic.get())) {
          crashDue.set(false);
          // An exception would only make a dead letter.
          throw new LinkageError("a crash that the test asked for");
        }
      }
      return real.deserialize(topic, value);
    };
  }
}
