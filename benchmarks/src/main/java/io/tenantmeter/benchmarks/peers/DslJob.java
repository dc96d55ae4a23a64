package io.tenantmeter.benchmarks.peers;

import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.EventDeserializer;
import io.tenantmeter.schemas.serde.SchemaRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.TimeWindows;

/**
 * The textbook job: group by queue, window by minute, aggregate. It does far less than the product.
 * A container counts only where it is sampled, a repeat counts twice, and there are no users,
 * shares or peaks.
 */
final class DslJob {
  /** Longer than the backlog, or it would drop events and so look faster. */
  private static final Duration GRACE = Duration.ofDays(1);

  private static final long CACHE_BYTES = 64L << 20;

  private DslJob() {}

  static void run(Job job) {
    SchemaRegistry registry = Job.registry(job.registryUrl());
    // Stream threads share a serde.
    ThreadLocal<EventDeserializer> readers =
        ThreadLocal.withInitial(() -> new EventDeserializer(registry));
    ThreadLocal<AvroSerializer<ContainerEvent>> writers =
        ThreadLocal.withInitial(() -> new AvroSerializer<>(registry));
    Serde<ContainerEvent> events =
        Serdes.serdeFrom(
            (topic, event) -> writers.get().serialize(topic, event),
            (topic, bytes) -> (ContainerEvent) readers.get().deserialize(topic, bytes).value());
    Serde<WindowSums> sums =
        Serdes.serdeFrom(
            (topic, value) -> value == null ? null : value.toBytes(),
            (topic, bytes) -> bytes == null ? null : WindowSums.fromBytes(bytes));

    StreamsBuilder builder = new StreamsBuilder();
    builder.stream(
            job.topics().containerEvents(),
            Consumed.with(Serdes.ByteArray(), events)
                .withTimestampExtractor(
                    (record, partitionTime) -> ((ContainerEvent) record.value()).getTime()))
        .filter((key, event) -> event.getQueue() != null)
        .groupBy((key, event) -> event.getQueue(), Grouped.with(Serdes.String(), events))
        .windowedBy(TimeWindows.ofSizeAndGrace(Tuning.WINDOW, GRACE))
        .aggregate(
            () -> WindowSums.ZERO,
            (queue, event, sum) -> sum.plus(WindowSums.of(event)),
            Materialized.with(Serdes.String(), sums))
        .toStream((window, sum) -> window.key() + "@" + window.window().start())
        .to(job.outputTopic(), Produced.with(Serdes.String(), sums));

    new KafkaStreams(builder.build(), settings(job)).start();
  }

  private static Properties settings(Job job) {
    Properties settings = job.settings(Map.of());
    Tuning.CONSUMER.forEach(
        (name, value) -> settings.put(StreamsConfig.mainConsumerPrefix(name), value));
    Tuning.PRODUCER.forEach(
        (name, value) -> settings.put(StreamsConfig.producerPrefix(name), value));
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, job.peer().label());
    settings.put(StreamsConfig.STATE_DIR_CONFIG, job.stateDir().toString());
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, Tuning.COMMIT_INTERVAL.toMillis());
    settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Tuning.THREADS);
    settings.put(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, CACHE_BYTES);
    settings.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    // At the default of 1,000 every large poll would pause its partition.
    settings.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 50_000);
    settings.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    return settings;
  }
}
