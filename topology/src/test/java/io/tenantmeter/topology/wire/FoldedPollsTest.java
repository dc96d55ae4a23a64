package io.tenantmeter.topology.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.streams.processor.api.Record;
import org.junit.jupiter.api.Test;

class FoldedPollsTest {
  private static final TopicPartition PARTITION = new TopicPartition("events", 0);
  private static final Map<TopicPartition, OffsetAndMetadata> NEXT =
      Map.of(PARTITION, new OffsetAndMetadata(10));

  @Test
  void aFoldCarriesTheFirstOffsetAndKeepsTheNextOffsets() {
    var records = List.of(record(5), record(8));
    var folded =
        new FoldedPolls().onConsume(new ConsumerRecords<>(Map.of(PARTITION, records), NEXT));
    assertThat(folded.nextOffsets()).isEqualTo(NEXT);
    assertThat(folded.records(PARTITION)).extracting(ConsumerRecord::offset).containsExactly(5L);
    assertThat(unfold(folded)).isEqualTo(records);
  }

  @Test
  void aPollOfMarkersAloneGivesAnEmptyFoldThatCannotStepTheCommitBack() {
    var folded = new FoldedPolls().onConsume(new ConsumerRecords<byte[], byte[]>(Map.of(), NEXT));
    assertThat(folded.records(PARTITION)).extracting(ConsumerRecord::offset).containsExactly(10L);
    assertThat(unfold(folded)).isEmpty();
  }

  @Test
  void aPollOfLargeValuesIsSeveralFoldsThatEachCarryTheirFirstOffset() {
    var records = LongStream.of(1, 2, 4, 6, 9).mapToObj(FoldedPollsTest::halfAFold).toList();
    var folded =
        new FoldedPolls().onConsume(new ConsumerRecords<>(Map.of(PARTITION, records), NEXT));
    assertThat(folded.records(PARTITION))
        .extracting(ConsumerRecord::offset)
        .containsExactly(1L, 4L, 9L);
    assertThat(unfold(folded)).isEqualTo(records);
  }

  private static ConsumerRecord<byte[], byte[]> halfAFold(long offset) {
    return new ConsumerRecord<>(
        PARTITION.topic(),
        0,
        offset,
        0,
        TimestampType.CREATE_TIME,
        0,
        FoldedPolls.FOLD_BYTES / 2,
        null,
        new byte[1],
        new RecordHeaders(),
        Optional.empty());
  }

  private static ConsumerRecord<byte[], byte[]> record(long offset) {
    return new ConsumerRecord<>(PARTITION.topic(), 0, offset, null, new byte[1]);
  }

  private static List<ConsumerRecord<byte[], byte[]>> unfold(
      ConsumerRecords<byte[], byte[]> folded) {
    return folded.records(PARTITION).stream()
        .map(fold -> new Record<>(fold.key(), fold.value(), 0, fold.headers()))
        .flatMap(fold -> FoldedPolls.unfold(fold, null).stream())
        .toList();
  }
}
