package io.tenantmeter.it.proof;

import io.tenantmeter.accounting.ledger.Retention;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.it.proof.StoredFormat.Stored;
import io.tenantmeter.it.support.KafkaFixture;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.avro.TenantUtilization;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.EventDeserializer;
import io.tenantmeter.server.embedded.EmbeddedRegistry;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.topology.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Adds the next directory of stored formats; it runs only when named. It records a pipeline caught
 * in mid-flight: each store, and records that wait in each input and internal topic.
 */
class StoredFormatRecorder {
  private final Broker broker = Broker.of(KafkaFixture.shared());
  private final Layout layout = new Layout(broker.topics(), StoredFormat.PARTITIONS);
  private final Dice dice = new Dice(1);
  private final List<Stored> kept = new ArrayList<>();
  private volatile Duration behind = Duration.ofHours(2);
  private AvroSerializer<SpecificRecord> serializer;

  @TempDir Path stateDir;

  @Test
  void record() throws IOException {
    int earlier = Files.createDirectories(StoredFormat.ALL).toFile().list().length;
    StoredFormat format =
        new StoredFormat(
            Files.createDirectory(StoredFormat.ALL.resolve(String.valueOf(earlier + 1))));
    EmbeddedRegistry registry = EmbeddedRegistry.open(format.registry());
    registry.registerValues(broker.topics().hourRows(), TenantUtilization.getClassSchema());
    serializer = new AvroSerializer<>(registry);

    List<Event> settled =
        new ArrayList<>(Histories.cluster(dice, StoredFormat.SETTLED, Duration.ofHours(8), 6));
    List<Event> open = new ArrayList<>(Histories.cluster(dice, "a", Duration.ofMinutes(20), 60));
    open.addAll(Histories.cluster(dice, "b", Duration.ofMinutes(20), 30));
    try (LivePipeline pipeline = new LivePipeline(broker, stateDir);
        Feed feed = new Feed(broker, 1)) {
      InstantSource wallClock = () -> Instant.now().minus(behind);
      pipeline.partitions = StoredFormat.PARTITIONS;
      pipeline.clock = wallClock.withZone(ZoneOffset.UTC);
      pipeline.retention =
          new Retention(
              Duration.ofHours(3), Duration.ofHours(1), Duration.ofDays(9), Duration.ofDays(9));
      pipeline.deserializers = () -> new EventDeserializer(registry);
      pipeline.start();
      run(pipeline, feed, settled, dice.shuffledWithRepeats(open));
    }
    format.write(Stream.concat(settled.stream(), open.stream()).toList(), kept);
  }

  /** Each store is taken before the records that are kept as its unread input. */
  private void run(LivePipeline pipeline, Feed feed, List<Event> settled, List<Event> open) {
    int fifth = open.size() / 5;
    send(pipeline, feed, settled, 0);
    send(pipeline, feed, open.subList(0, 2 * fifth), 0);
    sendAndForget(pipeline, feed, "forgotten");
    behind = Duration.ZERO;
    pipeline
        .patiently()
        .until(
            () -> pipeline.reports().report(StoredFormat.SETTLED, Query.ALL).finalBefore() != null);
    pipeline.catchUp();
    keepStore(Layout.WINDOWS_STORE);
    Set<String> factsRead =
        read(layout.deltasTopic()).stream()
            .map(StoredFormatRecorder::place)
            .collect(Collectors.toSet());

    // In this order, since forgetting empties the journal.
    sendAndForget(pipeline, feed, "being-forgotten");
    send(pipeline, feed, open.subList(2 * fifth, 3 * fifth), 0);
    keepStore(Layout.CONTAINERS_STORE);
    read(layout.deltasTopic()).stream()
        .filter(record -> !factsRead.contains(place(record)))
        .forEach(kept::add);

    Map<Boolean, List<Event>> rest =
        open.subList(3 * fifth, open.size()).stream()
            .collect(
                Collectors.partitioningBy(event -> containerId(event) != null && dice.chance(0.5)));
    send(pipeline, feed, rest.get(true), 1);
    kept.addAll(read(layout.reroutedTopic()));
    for (Event event : rest.get(false)) {
      ProducerRecord<byte[], byte[]> record = record(event, 0);
      kept.add(
          new Stored(withoutPrefix(record.topic()), record.partition(), 0, null, record.value()));
    }
  }

  private void sendAndForget(LivePipeline pipeline, Feed feed, String cluster) {
    send(pipeline, feed, Histories.cluster(dice, cluster, Duration.ofMinutes(2), 2), 0);
    pipeline.forget(cluster);
    pipeline.catchUp();
    pipeline.catchUp();
  }

  private void send(LivePipeline pipeline, Feed feed, List<Event> events, int partitionsOff) {
    events.forEach(event -> feed.send(record(event, partitionsOff)));
    feed.flush();
    pipeline.catchUp();
  }

  private ProducerRecord<byte[], byte[]> record(Event event, int partitionsOff) {
    TopicNames topics = broker.topics();
    String topic =
        event instanceof Event.Snapshot ? topics.schedulerSnapshots() : topics.containerEvents();
    String id = containerId(event);
    int partition =
        id == null ? 0 : (layout.partitionOf(id) + partitionsOff) % StoredFormat.PARTITIONS;
    return new ProducerRecord<>(topic, partition, null, serializer.serialize(topic, event.value()));
  }

  private void keepStore(String store) {
    Map<String, Stored> latest = new TreeMap<>();
    read(layout.applicationId() + "-" + store + "-changelog")
        .forEach(
            record ->
                latest.put(record.partition() + HexFormat.of().formatHex(record.key()), record));
    latest.values().stream().filter(record -> record.value() != null).forEach(kept::add);
  }

  private List<Stored> read(String topic) {
    List<Stored> records = new ArrayList<>();
    broker.readCommitted(
        topic,
        record ->
            records.add(
                new Stored(
                    withoutPrefix(topic),
                    record.partition(),
                    record.offset(),
                    record.key(),
                    record.value())));
    return records;
  }

  private String withoutPrefix(String topic) {
    return topic.substring(broker.topics().prefix().length());
  }

  private static String place(Stored record) {
    return record.partition() + "@" + record.offset();
  }

  private static String containerId(Event event) {
    return event instanceof Event.Container container ? container.value().getContainerId() : null;
  }
}
