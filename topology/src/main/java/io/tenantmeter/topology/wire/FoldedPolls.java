package io.tenantmeter.topology.wire;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Turns each partition's part of a poll into one record, so that a processor can work on the heap
 * and write once for thousands of events, and still have written everything by the time it returns.
 * Buffering across calls would lose data, as there is no hook before a commit.
 */
public final class FoldedPolls implements ConsumerInterceptor<byte[], byte[]> {
  /** No commit comes within a fold, so its work must stay far below the transactions' timeout. */
  static final int FOLD_BYTES = 32 << 20;

  /** Travels as an object and never as bytes, so no producer can forge one. */
  private record Fold(AtomicReference<@Nullable List<ConsumerRecord<byte[], byte[]>>> records)
      implements Header {
    @Override
    public String key() {
      return "tenantmeter.fold";
    }

    @Override
    public byte[] value() {
      return new byte[0];
    }
  }

  /** Hands over the records that a processor's input stands for: itself, if it was not folded. */
  public static List<ConsumerRecord<byte[], byte[]>> unfold(
      Record<byte[], byte[]> record, RecordMetadata origin) {
    for (Header header : record.headers()) {
      if (header instanceof Fold fold) {
        // Streams holds on to a task's last record, and must not keep a whole poll alive by that.
        return requireNonNull(fold.records.getAndSet(null), "A poll is unfolded once");
      }
    }
    var single =
        new ConsumerRecord<>(
            origin.topic(), origin.partition(), origin.offset(), record.key(), record.value());
    record.headers().forEach(single.headers()::add);
    return new ArrayList<>(List.of(single));
  }

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> polled) {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> folded = new HashMap<>();
    for (TopicPartition partition : polled.partitions()) {
      List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
      if (!records.isEmpty()) {
        folded.put(partition, folds(partition, records));
      }
    }
    // Streams commits only partitions that gave it a record. One that moved over transaction
    // markers alone gets an empty fold, or after a restart its lag would never reach 0.
    polled
        .nextOffsets()
        .forEach(
            (partition, next) ->
                folded.computeIfAbsent(partition, p -> List.of(fold(p, next.offset(), List.of()))));
    return new ConsumerRecords<>(folded, polled.nextOffsets());
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void configure(Map<String, ?> configs) {}

  @Override
  public void close() {}

  private static List<ConsumerRecord<byte[], byte[]>> folds(
      TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> records) {
    List<ConsumerRecord<byte[], byte[]>> folds = new ArrayList<>(1);
    for (int from = 0, to = 0; from < records.size(); from = to) {
      for (long bytes = 0; to < records.size() && bytes < FOLD_BYTES; to++) {
        bytes += records.get(to).serializedValueSize();
      }
      // While a record waits in its buffer, Streams commits that record's offset: so the first.
      folds.add(fold(partition, records.get(from).offset(), records.subList(from, to)));
    }
    return folds;
  }

  private static ConsumerRecord<byte[], byte[]> fold(
      TopicPartition partition, long offset, List<ConsumerRecord<byte[], byte[]>> records) {
    var fold =
        new ConsumerRecord<byte[], byte[]>(
            partition.topic(), partition.partition(), offset, null, null);
    fold.headers().add(new Fold(new AtomicReference<>(new ArrayList<>(records))));
    return fold;
  }
}
