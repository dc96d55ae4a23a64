package io.tenantmeter.topology;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** The settings that make Kafka's clients fast. The benchmarks give their peers the same. */
public final class ClientTuning {
  public static final int STREAM_THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

  /** Fetched bytes are compressed, and take some ten times as much once they are records. */
  private static final long FETCH_BYTES =
      Math.min(12 << 20, Runtime.getRuntime().maxMemory() / 150 / STREAM_THREADS);

  public static final Map<String, String> PRODUCER =
      Map.of(
          ProducerConfig.COMPRESSION_TYPE_CONFIG,
          "lz4",
          ProducerConfig.BATCH_SIZE_CONFIG,
          Integer.toString(256 << 10));

  /** Large fetches, each of one partition, make for large poll batches. */
  public static final Map<String, String> CONSUMER =
      Map.of(
          ConsumerConfig.FETCH_MIN_BYTES_CONFIG,
          Integer.toString(1 << 20),
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
          "100",
          ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
          Long.toString(FETCH_BYTES),
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
          Long.toString(FETCH_BYTES),
          ConsumerConfig.RECEIVE_BUFFER_CONFIG,
          "-1");

  private ClientTuning() {}
}
