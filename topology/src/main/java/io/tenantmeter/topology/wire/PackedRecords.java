package io.tenantmeter.topology.wire;

import io.tenantmeter.accounting.bytes.Slices;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * A few records of one partition in a few arrays. As objects they take twice the memory, and the
 * garbage collector has five things to move for each.
 */
public final class PackedRecords {
  /** Few enough that all they need while they are taken in stays in the CPU's cache. */
  private static final int MAX_RECORDS = 128;

  /** A larger record is packed alone, which copies nothing. */
  private static final int MAX_BYTES = 64 << 10;

  // What the heap holds beside keys, values and the text of headers.
  private static final int RECORD_OVERHEAD_BYTES = 20;
  private static final int HEADERS_OVERHEAD_BYTES = 500;

  private static final Headers NO_HEADERS = new RecordHeaders();

  private final String topic;
  private final int partition;
  private final long[] offsets;
  private final Slices keys;
  private final Slices values;
  private final @Nullable Headers[] headers;
  private final long lastTimestampMs;
  private final long heapBytes;

  private PackedRecords(List<ConsumerRecord<byte[], byte[]>> records, long recordBytes) {
    int size = records.size();
    topic = records.get(0).topic();
    partition = records.get(0).partition();
    lastTimestampMs = records.get(size - 1).timestamp();
    offsets = new long[size];
    headers = new Headers[size];
    byte[] @Nullable [] eachKey = new byte[size][];
    byte[] @Nullable [] eachValue = new byte[size][];
    long overheadBytes = (long) size * RECORD_OVERHEAD_BYTES;
    for (int i = 0; i < size; i++) {
      ConsumerRecord<byte[], byte[]> record = records.get(i);
      offsets[i] = record.offset();
      eachKey[i] = record.key();
      eachValue[i] = record.value();
      if (record.headers().iterator().hasNext()) {
        headers[i] = record.headers();
        overheadBytes += HEADERS_OVERHEAD_BYTES;
      }
    }
    keys = new Slices(eachKey);
    values = new Slices(eachValue);
    heapBytes = recordBytes + overheadBytes;
  }

  /** Packs records of any partitions, in their order. */
  public static List<PackedRecords> of(List<ConsumerRecord<byte[], byte[]>> records) {
    List<PackedRecords> packs = new ArrayList<>();
    for (int from = 0, to = 0; from < records.size(); from = to) {
      ConsumerRecord<byte[], byte[]> first = records.get(to++);
      long bytes = DeadLetters.size(first);
      for (; to < Math.min(records.size(), from + MAX_RECORDS); to++) {
        ConsumerRecord<byte[], byte[]> next = records.get(to);
        long with = bytes + DeadLetters.size(next);
        if (with > MAX_BYTES
            || next.partition() != first.partition()
            || !next.topic().equals(first.topic())) {
          break;
        }
        bytes = with;
      }
      packs.add(new PackedRecords(records.subList(from, to), bytes));
    }
    return packs;
  }

  public int size() {
    return offsets.length;
  }

  public Slices keys() {
    return keys;
  }

  public Slices values() {
    return values;
  }

  /** Not to be changed. */
  public Headers headers(int index) {
    return Objects.requireNonNullElse(headers[index], NO_HEADERS);
  }

  /** No less than {@link DeadLetters#size} gives for any of them. */
  public long heapBytes() {
    return heapBytes;
  }

  public long lastTimestampMs() {
    return lastTimestampMs;
  }

  /** One of them as an object again, without its timestamp. */
  public ConsumerRecord<byte[], byte[]> unpack(int index) {
    var record =
        new ConsumerRecord<byte[], byte[]>(
            topic, partition, offsets[index], keys.get(index), values.get(index));
    headers(index).forEach(record.headers()::add);
    return record;
  }

  public static List<ConsumerRecord<byte[], byte[]>> unpack(List<PackedRecords> packs) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (PackedRecords pack : packs) {
      for (int i = 0; i < pack.size(); i++) {
        records.add(pack.unpack(i));
      }
    }
    return records;
  }

  long firstOffset() {
    return offsets[0];
  }
}
