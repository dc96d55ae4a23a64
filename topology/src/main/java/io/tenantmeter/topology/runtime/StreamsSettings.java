package io.tenantmeter.topology.runtime;

import io.tenantmeter.topology.ClientTuning;
import io.tenantmeter.topology.Layout;
import io.tenantmeter.topology.Pipeline;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.poll.PollBatches;
import io.tenantmeter.topology.stores.BoundedRocksDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.processor.WallclockTimestampExtractor;

/**
 * The properties of the Streams client: the pipeline's own, then the user's, then the fixed ones.
 */
final class StreamsSettings {
  private static final String INTERCEPTORS = ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG;

  private StreamsSettings() {}

  static Properties of(Layout layout, PipelineConfig config) throws IOException {
    Properties settings = new Properties();
    Pipeline.Peer self = config.advertised();
    String host = self.host().contains(":") ? "[" + self.host() + "]" : self.host();

    settings.put(StreamsConfig.APPLICATION_SERVER_CONFIG, host + ":" + self.port());
    settings.put(StreamsConfig.STATE_DIR_CONFIG, config.stateDir().toString());
    settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, ClientTuning.STREAM_THREADS);
    settings.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, BoundedRocksDb.class);
    settings.put(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, 0);
    // An event waits for a commit after each stage, and must show within 3 s.
    settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 300);
    settings.put(StreamsConfig.POLL_MS_CONFIG, 25);
    settings.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    // A buffered record is a whole poll.
    settings.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 2);
    settings.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    if (config.replicationFactor() != null) {
      settings.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, config.replicationFactor().intValue());
    }

    // A fixed identity lets a restart take its partitions back without waiting out the session.
    main(settings, ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, instanceId(config.stateDir()));
    main(settings, ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, "10000");
    main(settings, ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, "2000");
    // A poll's work must end well within its transaction.
    main(settings, ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "50000");
    ClientTuning.CONSUMER.forEach((name, value) -> main(settings, name, value));
    ClientTuning.PRODUCER.forEach((name, value) -> producer(settings, name, value));
    producer(
        settings,
        ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
        Integer.toString(Layout.INTERNAL_RECORD_BYTES));
    // With more, the broker refuses and logs every batch behind one that it asks to have sent
    // again.
    producer(settings, ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, "1");
    // A killed instance's open transaction holds up its successor for this long.
    producer(settings, ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, "15000");

    settings.putAll(config.kafka());
    settings.putAll(config.streams());

    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, layout.applicationId());
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    // A record's own timestamp could be years off, and would reach the changelogs.
    settings.put(
        StreamsConfig.DEFAULT_TIMESTAMP_EXTRACTOR_CLASS_CONFIG, WallclockTimestampExtractor.class);
    settings.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
    settings.put(StreamsConfig.DEFAULT_INTERACTIVE_QUERY_ISOLATION_LEVEL_CONFIG, "READ_COMMITTED");
    main(settings, ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    // The only protocol under which the commits of poll batches are tested.
    settings.put(StreamsConfig.GROUP_PROTOCOL_CONFIG, "classic");
    main(settings, INTERCEPTORS, usersInterceptors(settings) + PollBatches.class.getName());
    return settings;
  }

  /** With a comma after them: they come first, so that they see the records as they were sent. */
  private static String usersInterceptors(Properties settings) {
    String theirs =
        Stream.of(
                StreamsConfig.mainConsumerPrefix(INTERCEPTORS),
                StreamsConfig.consumerPrefix(INTERCEPTORS),
                INTERCEPTORS)
            .flatMap(name -> Stream.ofNullable(settings.getProperty(name)))
            .findFirst()
            .orElse("");
    return theirs.isBlank() ? "" : theirs + ",";
  }

  private static void main(Properties settings, String name, String value) {
    settings.put(StreamsConfig.mainConsumerPrefix(name), value);
  }

  private static void producer(Properties settings, String name, String value) {
    settings.put(StreamsConfig.producerPrefix(name), value);
  }

  private static String instanceId(Path stateDir) throws IOException {
    Path file = Files.createDirectories(stateDir).resolve("instance-id");
    // Any content will do, so a damaged file only costs one slow start.
    if (!Files.exists(file)) {
      Files.writeString(file, UUID.randomUUID().toString());
    }
    return UUID.nameUUIDFromBytes(Files.readAllBytes(file)).toString();
  }
}
