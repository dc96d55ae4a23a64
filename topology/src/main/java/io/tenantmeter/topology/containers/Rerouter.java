package io.tenantmeter.topology.containers;

import io.tenantmeter.topology.Layout;
import io.tenantmeter.topology.messages.DeadLetters;
import io.tenantmeter.topology.messages.ReroutedMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Packs the records of one poll that lie on another container's partition, and sends them there. A
 * record has no key, or another client hashed it differently.
 */
final class Rerouter {
  private static final int PACK_BYTES = 512 * 1024;

  private static final class Pack {
    final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    long bytes;
  }

  private final ProcessorContext<byte[], byte[]> context;
  private final boolean behind;
  private final long wallMs;
  private final Map<Integer, Pack> packs = new HashMap<>();

  Rerouter(ProcessorContext<byte[], byte[]> context, boolean behind, long wallMs) {
    this.context = context;
    this.behind = behind;
    this.wallMs = wallMs;
  }

  void add(int partition, ConsumerRecord<byte[], byte[]> record) {
    Pack pack = packs.computeIfAbsent(partition, unused -> new Pack());
    pack.records.add(record);
    pack.bytes += record.topic().length() + DeadLetters.size(record);
    if (pack.bytes >= PACK_BYTES) {
      send(partition, pack);
      packs.remove(partition);
    }
  }

  void flush() {
    packs.forEach(this::send);
    packs.clear();
  }

  /** The key is the partition's number. */
  private void send(int partition, Pack pack) {
    byte[] key = ByteBuffer.allocate(Integer.BYTES).putInt(partition).array();
    byte[] value = new ReroutedMessage.Events(behind, pack.records).toBytes();
    context.forward(new Record<>(key, value, wallMs), Layout.REROUTED_SINK);
  }
}
