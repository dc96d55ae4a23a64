package io.tenantmeter.topology.containers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Has the CPU fetch a few records, and what taking them in will need, all at once. Taken one by
 * one, each would wait for memory several times, which costs more than all its work. It changes
 * nothing.
 */
final class ReadAhead {
  /** Few enough that all they need stays in the cache. */
  static final int RECORDS = 128;

  private static final byte[] NONE = {};

  @SuppressWarnings("UnusedVariable") // Kept so that the reads behind it are made.
  private long kept;

  /**
   * Gives each record's likely container, going by its key. Each loop follows one more reference,
   * so that no read in a loop waits for another.
   */
  List<@Nullable Container> fetch(
      List<ConsumerRecord<byte[], byte[]>> records, @Nullable ClusterContainers cluster) {
    List<byte[]> keys = new ArrayList<>(records.size());
    for (ConsumerRecord<byte[], byte[]> record : records) {
      keys.add(Objects.requireNonNullElse(record.key(), NONE));
    }
    long sum = 0;
    for (ConsumerRecord<byte[], byte[]> record : records) {
      sum += touch(Objects.requireNonNullElse(record.key(), NONE));
      sum += touch(Objects.requireNonNullElse(record.value(), NONE));
      sum += record.headers().iterator().hasNext() ? 1 : 0;
    }
    List<@Nullable Container> guesses =
        cluster == null ? Collections.nCopies(keys.size(), null) : cluster.hot.guess(keys);
    for (Container container : guesses) {
      sum +=
          container == null
              ? 0
              : container.coveredUntilMs() + (container.recentClaim == null ? 0 : 1);
    }
    for (Container container : guesses) {
      if (container != null) {
        sum +=
            touch(container.id)
                + (container.recentClaim == null ? 0 : container.recentClaim.touch());
      }
    }
    kept = sum;
    return guesses;
  }

  /** Reads each cache line of a short array. */
  static int touch(byte[] bytes) {
    int last = bytes.length - 1;
    return last < 0 ? 0 : bytes[last / 4] + bytes[last / 2] + bytes[last - last / 4] + bytes[last];
  }
}
