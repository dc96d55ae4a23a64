package io.tenantmeter.topology.poll;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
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
 * Buffering across its calls would lose data, as Streams has no hook before a commit.
 */
public final class PollBatches implements ConsumerInterceptor<byte[], byte[]> {
  /** No commit comes within a batch, so its work must stay far below the transactions' timeout. */
  static final int BATCH_BYTES = 16 << 20;

  private static final String NAME = "tenantmeter.poll-batch";

  /** A batch's value, by which it is still known if its header is lost. */
  private static final byte[] MARK = NAME.getBytes(UTF_8);

  /** Travels as an object and never as bytes, so no producer can forge one. */
  private record Contents(AtomicReference<@Nullable List<ConsumerRecord<byte[], byte[]>>> records)
      implements Header {
    @Override
    public String key() {
      return NAME;
    }

    @Override
    public byte[] value() {
      return new byte[0];
    }
  }

  /** Hands over the records that a processor's input stands for: itself, if it is no batch. */
  public static List<ConsumerRecord<byte[], byte[]>> open(
      Record<byte[], byte[]> record, RecordMetadata origin) {
    if (!Arrays.equals(record.value(), MARK)) {
      var single =
          new ConsumerRecord<>(
              origin.topic(), origin.partition(), origin.offset(), record.key(), record.value());
      record.headers().forEach(single.headers()::add);
      return List.of(single);
    }
    // Streams holds on to a task's last record, and must not keep a whole poll alive by that.
    var records =
        record.headers().lastHeader(NAME) instanceof Contents contents
            ? contents.records.getAndSet(null)
            : null;
    if (records == null) {
      throw new IllegalStateException(
          "A batch of polled records reached its processor without them. Its offsets were not committed.");
    }
    return records;
  }

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> polled) {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> batches = new HashMap<>();
    for (TopicPartition partition : polled.partitions()) {
      if (!polled.records(partition).isEmpty()) {
        batches.put(partition, split(partition, polled.records(partition)));
      }
    }
    // Streams commits only partitions that gave it a record. One that moved over transaction
    // markers alone gets an empty batch, or after a restart its lag would never reach 0.
    polled
        .nextOffsets()
        .forEach(
            (partition, next) ->
                batches.computeIfAbsent(
                    partition, p -> List.of(batch(p, next.offset(), List.of()))));
    return new ConsumerRecords<>(batches, polled.nextOffsets());
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void configure(Map<String, ?> configs) {}

  @Override
  public void close() {}

  private static List<ConsumerRecord<byte[], byte[]>> split(
      TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> records) {
    List<ConsumerRecord<byte[], byte[]>> batches = new ArrayList<>(1);
    for (int from = 0, to = 0; from < records.size(); from = to) {
      for (long bytes = 0; to < records.size() && bytes < BATCH_BYTES; to++) {
        byte[] value = records.get(to).value();
        bytes += value == null ? 0 : value.length;
      }
      // While a record waits in its buffer, Streams commits that record's offset: so the first.
      batches.add(batch(partition, records.get(from).offset(), records.subList(from, to)));
    }
    return batches;
  }

  private static ConsumerRecord<byte[], byte[]> batch(
      TopicPartition partition, long offset, List<ConsumerRecord<byte[], byte[]>> records) {
    var batch =
        new ConsumerRecord<byte[], byte[]>(
            partition.topic(), partition.partition(), offset, null, MARK);
    batch.headers().add(new Contents(new AtomicReference<>(records)));
    return batch;
  }
}
