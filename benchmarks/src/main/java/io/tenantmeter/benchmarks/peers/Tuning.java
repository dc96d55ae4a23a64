package io.tenantmeter.benchmarks.peers;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** What every peer is given: the product's own client settings, and a longer commit interval. */
public final class Tuning {
  public static final Map<String, String> PRODUCER =
      Map.of(
          ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4",
          ProducerConfig.BATCH_SIZE_CONFIG, Integer.toString(256 << 10),
          ProducerConfig.LINGER_MS_CONFIG, "100");

  static final Map<String, String> CONSUMER =
      Map.of(
          ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
          ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest",
          ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "50000",
          ConsumerConfig.FETCH_MIN_BYTES_CONFIG, Integer.toString(1 << 20),
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "100",
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG, Integer.toString(8 << 20),
          ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1");

  static final Duration COMMIT_INTERVAL = Duration.ofSeconds(1);
  static final Duration WINDOW = Duration.ofMinutes(1);

  /** As many as the product takes. */
  static final int THREADS =
      Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));

  private Tuning() {}
}
