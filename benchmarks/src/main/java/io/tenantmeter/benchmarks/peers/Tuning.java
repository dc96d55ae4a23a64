package io.tenantmeter.benchmarks.peers;

import io.tenantmeter.topology.ClientTuning;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** What every peer is given: the product's own client settings, and a longer commit interval. */
public final class Tuning {
  /** With what Streams would add by itself. */
  public static final Map<String, String> PRODUCER =
      with(ClientTuning.PRODUCER, Map.of(ProducerConfig.LINGER_MS_CONFIG, "100"));

  static final Map<String, String> CONSUMER =
      with(
          ClientTuning.CONSUMER,
          Map.of(
              ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
              "1000",
              ConsumerConfig.ISOLATION_LEVEL_CONFIG,
              "read_committed",
              ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
              "earliest"));

  static final Duration COMMIT_INTERVAL = Duration.ofSeconds(1);
  static final Duration WINDOW = Duration.ofMinutes(1);
  static final int THREADS = ClientTuning.STREAM_THREADS;

  private Tuning() {}

  private static Map<String, String> with(Map<String, String> own, Map<String, String> more) {
    Map<String, String> all = new HashMap<>(own);
    all.putAll(more);
    return Map.copyOf(all);
  }
}
