package io.tenantmeter.topology;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** The settings that make Kafka's clients fast. The benchmarks give their peers the same. */
public final class ClientTuning {
  public static final int STREAM_THREADS =
      Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));

  /** A polled record takes about 500 bytes, so all threads' polls take a thirtieth of the heap. */
  private static final long POLL_RECORDS =
      Math.min(120_000, Runtime.getRuntime().maxMemory() / 15_000 / STREAM_THREADS);

  private static final int COMPRESSED_EVENT_BYTES = 52;

  public static final Map<String, String> PRODUCER =
      Map.of(
          ProducerConfig.COMPRESSION_TYPE_CONFIG,
          "lz4",
          ProducerConfig.BATCH_SIZE_CONFIG,
          Integer.toString(256 << 10));

  /** Large polls, each of one partition, are what makes folding pay. */
  public static final Map<String, String> CONSUMER =
      Map.of(
          ConsumerConfig.MAX_POLL_RECORDS_CONFIG, Long.toString(POLL_RECORDS),
          ConsumerConfig.FETCH_MIN_BYTES_CONFIG, Integer.toString(1 << 20),
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "100",
          ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
              Long.toString(POLL_RECORDS * COMPRESSED_EVENT_BYTES),
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
              Long.toString(4 * POLL_RECORDS * COMPRESSED_EVENT_BYTES),
          ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1");

  private ClientTuning() {}
}
