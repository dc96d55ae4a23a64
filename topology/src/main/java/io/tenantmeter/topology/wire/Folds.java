package io.tenantmeter.topology.wire;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Turns each partition's part of some polls into one record, so that a processor can work on the
 * heap and write once for thousands of events, and still have written everything by the time it
 * returns. Buffering across its calls would lose data, as there is no hook before a commit.
 */
public final class Folds {
  /** No commit comes within a fold, so its work must stay far below the transactions' timeout. */
  static final int FOLD_BYTES = 64 << 20;

  /** Travels as an object and never as bytes, so no producer can forge one. */
  private record Fold(AtomicReference<@Nullable List<PackedRecords>> packs) implements Header {
    @Override
    public String key() {
      return "tenantmeter.fold";
    }

    @Override
    public byte[] value() {
      return new byte[0];
    }
  }

  private final Map<TopicPartition, List<PackedRecords>> held = new HashMap<>();
  private final Map<TopicPartition, OffsetAndMetadata> nextOffsets = new HashMap<>();
  private long heapBytes;
  private int records;

  /** Hands over the records that a processor's input stands for: itself, if it is no fold. */
  public static List<PackedRecords> unfold(Record<byte[], byte[]> record, RecordMetadata origin) {
    for (Header header : record.headers()) {
      if (header instanceof Fold fold) {
        // Streams holds on to a task's last record, and must not keep a whole fold alive by that.
        return requireNonNull(fold.packs.getAndSet(null), "A fold is unfolded once");
      }
    }
    var single =
        new ConsumerRecord<>(
            origin.topic(), origin.partition(), origin.offset(), record.key(), record.value());
    record.headers().forEach(single.headers()::add);
    return PackedRecords.of(List.of(single));
  }

  public void add(ConsumerRecords<byte[], byte[]> polled) {
    for (TopicPartition partition : polled.partitions()) {
      for (PackedRecords pack : PackedRecords.of(polled.records(partition))) {
        held.computeIfAbsent(partition, unused -> new ArrayList<>()).add(pack);
        heapBytes += pack.heapBytes();
        records += pack.size();
      }
    }
    nextOffsets.putAll(polled.nextOffsets());
  }

  /** Gives all that was added as one poll, and starts anew. */
  public ConsumerRecords<byte[], byte[]> take() {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> folded = new HashMap<>();
    held.forEach((partition, packs) -> folded.put(partition, folds(partition, packs)));
    // Streams commits only partitions that gave it a record. One that moved over transaction
    // markers alone gets an empty fold, or after a restart its lag would never reach 0.
    nextOffsets.forEach(
        (partition, next) ->
            folded.computeIfAbsent(partition, p -> List.of(fold(p, next.offset(), List.of()))));
    var poll = new ConsumerRecords<>(folded, Map.copyOf(nextOffsets));
    clear();
    return poll;
  }

  /** Drops all that was added, and gives the offsets from which it would be read again. */
  Map<TopicPartition, Long> discard() {
    Map<TopicPartition, Long> starts = new HashMap<>();
    // Of markers alone, the last is enough to bring the empty fold again.
    nextOffsets.forEach((partition, next) -> starts.put(partition, Math.max(0, next.offset() - 1)));
    held.forEach((partition, packs) -> starts.put(partition, packs.get(0).firstOffset()));
    clear();
    return starts;
  }

  long heapBytes() {
    return heapBytes;
  }

  int records() {
    return records;
  }

  private void clear() {
    held.clear();
    nextOffsets.clear();
    heapBytes = 0;
    records = 0;
  }

  private static List<ConsumerRecord<byte[], byte[]>> folds(
      TopicPartition partition, List<PackedRecords> packs) {
    List<ConsumerRecord<byte[], byte[]>> folds = new ArrayList<>(1);
    for (int from = 0, to = 0; from < packs.size(); from = to) {
      for (long bytes = 0; to < packs.size() && bytes < FOLD_BYTES; to++) {
        bytes += packs.get(to).heapBytes();
      }
      // While a record waits in its buffer, Streams commits that record's offset: so the first.
      folds.add(fold(partition, packs.get(from).firstOffset(), packs.subList(from, to)));
    }
    return folds;
  }

  private static ConsumerRecord<byte[], byte[]> fold(
      TopicPartition partition, long offset, List<PackedRecords> packs) {
    var fold =
        new ConsumerRecord<byte[], byte[]>(
            partition.topic(), partition.partition(), offset, null, null);
    fold.headers().add(new Fold(new AtomicReference<>(List.copyOf(packs))));
    return fold;
  }
}
