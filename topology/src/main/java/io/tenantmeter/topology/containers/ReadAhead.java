package io.tenantmeter.topology.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.accounting.containers.ContainerStore;
import io.tenantmeter.topology.messages.DeadLetters;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Has the CPU fetch a few records and their containers, all at once. Taken one by one, each would
 * wait for memory several times, which costs more than all its work. It changes nothing.
 */
final class ReadAhead {
  /** Few enough to stay in the CPU's cache. */
  static final int RECORDS = 64;

  @SuppressWarnings("UnusedVariable") // Kept so that the reads behind it are made.
  private long kept;

  /** Goes by the keys, which are mostly container ids. No read in a loop waits for another. */
  void fetch(List<ConsumerRecord<byte[], byte[]>> records, ContainerStore containers) {
    long sum = 0;
    for (ConsumerRecord<byte[], byte[]> record : records) {
      sum += DeadLetters.size(record) + touch(record.value());
    }
    String[] ids = new String[records.size()];
    for (int i = 0; i < ids.length; i++) {
      byte[] key = records.get(i).key();
      ids[i] = key == null ? "" : new String(key, UTF_8);
      sum += ids[i].hashCode();
    }
    kept = sum + containers.touch(ids);
  }

  /** Reads each cache line of a short array. */
  private static int touch(byte @Nullable [] bytes) {
    return bytes == null || bytes.length == 0
        ? 0
        : bytes[bytes.length / 2] + bytes[bytes.length - 1];
  }
}
