package io.tenantmeter.topology.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.api.Record;
import org.junit.jupiter.api.Test;

class FoldsTest {
  private static final TopicPartition PARTITION = new TopicPartition("events", 0);
  private static final Map<TopicPartition, OffsetAndMetadata> NEXT = next(10);

  private final Folds folds = new Folds();

  @Test
  void aFoldOfSeveralPollsCarriesTheFirstOffsetAndKeepsTheLastNextOffset() {
    folds.add(new ConsumerRecords<>(Map.of(PARTITION, List.of(record(5))), next(6)));
    folds.add(new ConsumerRecords<>(Map.of(PARTITION, List.of(record(8))), NEXT));

    var folded = folds.take();

    assertThat(folded.nextOffsets()).isEqualTo(NEXT);
    assertThat(folded.records(PARTITION)).extracting(ConsumerRecord::offset).containsExactly(5L);
    assertThat(unfoldedOffsets(folded)).containsExactly(5L, 8L);
    assertThat(folds.take().partitions()).isEmpty();
  }

  @Test
  void aPollOfMarkersAloneGivesAnEmptyFoldThatCannotStepTheCommitBack() {
    folds.add(new ConsumerRecords<>(Map.of(), NEXT));

    var folded = folds.take();

    assertThat(folded.records(PARTITION)).extracting(ConsumerRecord::offset).containsExactly(10L);
    assertThat(unfoldedOffsets(folded)).isEmpty();
  }

  @Test
  void aPollOfLargeValuesIsSeveralFoldsThatEachCarryTheirFirstOffset() {
    byte[] halfAFold = new byte[Folds.FOLD_BYTES / 2];
    var records = LongStream.of(1, 2, 4, 6, 9).mapToObj(at -> record(at, halfAFold)).toList();
    folds.add(new ConsumerRecords<>(Map.of(PARTITION, records), NEXT));

    var folded = folds.take();

    assertThat(folded.records(PARTITION))
        .extracting(ConsumerRecord::offset)
        .containsExactly(1L, 4L, 9L);
    assertThat(unfoldedOffsets(folded)).containsExactly(1L, 2L, 4L, 6L, 9L);
  }

  @Test
  void whatIsDiscardedIsReadAgainFromItsFirstRecordOrItsLastMarker() {
    TopicPartition markers = new TopicPartition("events", 1);
    folds.add(new ConsumerRecords<>(Map.of(PARTITION, List.of(record(5), record(8))), NEXT));
    folds.add(new ConsumerRecords<>(Map.of(), Map.of(markers, new OffsetAndMetadata(3))));

    assertThat(folds.discard()).isEqualTo(Map.of(PARTITION, 5L, markers, 2L));
    assertThat(folds.take().nextOffsets()).isEmpty();
  }

  private static Map<TopicPartition, OffsetAndMetadata> next(long offset) {
    return Map.of(PARTITION, new OffsetAndMetadata(offset));
  }

  private static ConsumerRecord<byte[], byte[]> record(long offset) {
    return record(offset, new byte[1]);
  }

  private static ConsumerRecord<byte[], byte[]> record(long offset, byte[] value) {
    return new ConsumerRecord<>(PARTITION.topic(), 0, offset, null, value);
  }

  private static List<Long> unfoldedOffsets(ConsumerRecords<byte[], byte[]> folded) {
    return folded.records(PARTITION).stream()
        .map(fold -> new Record<>(fold.key(), fold.value(), 0, fold.headers()))
        .flatMap(fold -> PackedRecords.unpack(Folds.unfold(fold, null)).stream())
        .map(ConsumerRecord::offset)
        .toList();
  }
}
