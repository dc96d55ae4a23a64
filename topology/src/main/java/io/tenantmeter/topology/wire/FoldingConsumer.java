package io.tenantmeter.topology.wire;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Makes one poll of {@link Folds} out of many small ones, each packed while it is still in the
 * CPU's cache. Whenever the caller's code runs, the positions are those of what it has been given.
 */
public final class FoldingConsumer extends KafkaConsumer<byte[], byte[]> {
  public static final int SMALL_POLL_RECORDS = 1000;

  private final Folds folds = new Folds();
  private final PollAllowance allowance;
  private final long maxHeapBytes;

  // The latest poll that the caller was given.
  private int givenRecords;
  private long givenNanos = System.nanoTime();

  /** It stops polling once it holds the given bytes, or the settings' {@code max.poll.records}. */
  public FoldingConsumer(Map<String, ?> settings, long maxHeapBytes) {
    super(withSmallPolls(settings), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    allowance = new PollAllowance(maxRecords(settings));
    this.maxHeapBytes = maxHeapBytes;
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    allowance.note(givenRecords, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - givenNanos));
    try {
      boolean more = add(super.poll(timeout));
      while (more && folds.heapBytes() < maxHeapBytes && folds.records() < allowance.records()) {
        more = add(super.poll(Duration.ZERO));
      }
    } catch (RuntimeException e) {
      putBack();
      throw e;
    } finally {
      givenRecords = folds.records();
      givenNanos = System.nanoTime();
    }
    return folds.take();
  }

  @Override
  public void subscribe(Collection<String> topics, ConsumerRebalanceListener listener) {
    super.subscribe(
        topics,
        new ConsumerRebalanceListener() {
          @Override
          public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            putBack();
            listener.onPartitionsRevoked(partitions);
          }

          @Override
          public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            putBack();
            listener.onPartitionsAssigned(partitions);
          }

          @Override
          public void onPartitionsLost(Collection<TopicPartition> partitions) {
            putBack();
            listener.onPartitionsLost(partitions);
          }
        });
  }

  /** Tells whether more may have been fetched. */
  private boolean add(ConsumerRecords<byte[], byte[]> polled) {
    folds.add(polled);
    return polled.count() == SMALL_POLL_RECORDS;
  }

  private void putBack() {
    folds.discard().forEach(this::seek);
  }

  private static Map<String, Object> withSmallPolls(Map<String, ?> settings) {
    Map<String, Object> small = new HashMap<>(settings);
    small.put(
        ConsumerConfig.MAX_POLL_RECORDS_CONFIG, Math.min(SMALL_POLL_RECORDS, maxRecords(settings)));
    return small;
  }

  private static int maxRecords(Map<String, ?> settings) {
    String name = ConsumerConfig.MAX_POLL_RECORDS_CONFIG;
    return (Integer) ConfigDef.parseType(name, settings.get(name), ConfigDef.Type.INT);
  }
}
