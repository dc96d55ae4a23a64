package io.tenantmeter.topology;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** The settings that make Kafka's clients fast. The benchmarks give their peers the same. */
public final class ClientTuning {
  public static final Map<String, String> PRODUCER =
      Map.of(
          ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4",
          ProducerConfig.BATCH_SIZE_CONFIG, Integer.toString(256 << 10));

  /** Large polls, each of one partition, are what makes folding pay. */
  public static final Map<String, String> CONSUMER =
      Map.of(
          ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "50000",
          ConsumerConfig.FETCH_MIN_BYTES_CONFIG, Integer.toString(1 << 20),
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "100",
          ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, Integer.toString(3 << 20),
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG, Integer.toString(16 << 20),
          ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1");

  public static final int STREAM_THREADS =
      Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));

  private ClientTuning() {}
}
