package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.BytesTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Has the CPU fetch a few records, and what taking them in will need, all at once. Taken one by one,
 * each would wait for memory several times, which costs more than all its work. It changes nothing.
 */
final class ReadAhead {
  /** Few enough that all they need stays in the cache. */
  static final int RECORDS = 128;

  @SuppressWarnings("UnusedVariable") // Kept so that the reads behind it are made.
  private long kept;

  /** Each loop follows one more reference, so that no read in a loop waits for another. */
  void fetch(List<ConsumerRecord<byte[], byte[]>> records, @Nullable ClusterContainers cluster) {
    List<byte[]> keys = new ArrayList<>(records.size());
    long sum = 0;
    for (ConsumerRecord<byte[], byte[]> record : records) {
      sum += record.offset();
    }
    for (ConsumerRecord<byte[], byte[]> record : records) {
      if (record.key() != null && record.value() != null) {
        keys.add(record.key());
        sum += BytesTable.touch(record.key()) + BytesTable.touch(record.value());
        sum += record.headers().iterator().hasNext() ? 1 : 0;
      }
    }
    List<KnownClaim> claims = new ArrayList<>(keys.size());
    for (Container container : cluster == null ? List.<Container>of() : cluster.hot.readAhead(keys)) {
      sum += container.coveredUntilMs();
      if (container.recentClaim != null) {
        claims.add(container.recentClaim);
      }
    }
    for (KnownClaim claim : claims) {
      sum += claim.touch() + claim.claim().memoryMb();
    }
    kept = sum;
  }
}
