package io.tenantmeter.topology.poll;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.junit.jupiter.api.Test;

class PollBatchesTest {
  private static final TopicPartition PARTITION = new TopicPartition("events", 0);
  private static final Map<TopicPartition, OffsetAndMetadata> NEXT =
      Map.of(PARTITION, new OffsetAndMetadata(10));

  @Test
  void aBatchCarriesTheFirstOffsetAndKeepsTheNextOffset() {
    var batched = poll(List.of(record(5, new byte[1]), record(8, null)));

    assertThat(batched.nextOffsets()).isEqualTo(NEXT);
    assertThat(batched.records(PARTITION)).extracting(ConsumerRecord::offset).containsExactly(5L);
    assertThat(openedOffsets(batched)).containsExactly(5L, 8L);
  }

  @Test
  void aPollOfMarkersAloneGivesAnEmptyBatchThatCannotStepTheCommitBack() {
    var batched = poll(List.of());

    assertThat(batched.records(PARTITION)).extracting(ConsumerRecord::offset).containsExactly(10L);
    assertThat(openedOffsets(batched)).isEmpty();
  }

  @Test
  void aPollOfLargeValuesIsSeveralBatchesThatEachCarryTheirFirstOffset() {
    byte[] half = new byte[PollBatches.BATCH_BYTES / 2];
    var batched = poll(LongStream.of(1, 2, 4, 6, 9).mapToObj(at -> record(at, half)).toList());

    assertThat(batched.records(PARTITION))
        .extracting(ConsumerRecord::offset)
        .containsExactly(1L, 4L, 9L);
    assertThat(openedOffsets(batched)).containsExactly(1L, 2L, 4L, 6L, 9L);
  }

  @Test
  void aBatchWhoseHeaderWasCopiedOrLostThrows() {
    var batch = poll(List.of(record(5, new byte[1]))).iterator().next();
    Headers copied = new RecordHeaders();
    batch.headers().forEach(header -> copied.add(header.key(), header.value()));

    for (Headers damaged : List.of(copied, new RecordHeaders())) {
      assertThatThrownBy(() -> open(batch, damaged)).isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void aBatchThatIsOpenedTwiceThrows() {
    var batch = poll(List.of(record(5, new byte[1]))).iterator().next();
    open(batch, batch.headers());

    assertThatThrownBy(() -> open(batch, batch.headers()))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aProducersRecordThatLooksLikeABatchIsOnlyARecord() {
    var batch = poll(List.of()).iterator().next();
    var forged = record(5, batch.value());
    batch.headers().forEach(header -> forged.headers().add(header.key(), header.value()));

    assertThat(openedOffsets(poll(List.of(forged)))).containsExactly(5L);
  }

  private static ConsumerRecords<byte[], byte[]> poll(
      List<ConsumerRecord<byte[], byte[]>> records) {
    return new PollBatches().onConsume(new ConsumerRecords<>(Map.of(PARTITION, records), NEXT));
  }

  private static ConsumerRecord<byte[], byte[]> record(long offset, byte[] value) {
    return new ConsumerRecord<>(PARTITION.topic(), 0, offset, null, value);
  }

  private static List<ConsumerRecord<byte[], byte[]>> open(
      ConsumerRecord<byte[], byte[]> batch, Headers headers) {
    return PollBatches.open(new Record<>(batch.key(), batch.value(), 0, headers), null);
  }

  private static List<Long> openedOffsets(ConsumerRecords<byte[], byte[]> batched) {
    return batched.records(PARTITION).stream()
        .flatMap(batch -> open(batch, batch.headers()).stream())
        .map(ConsumerRecord::offset)
        .toList();
  }
}
