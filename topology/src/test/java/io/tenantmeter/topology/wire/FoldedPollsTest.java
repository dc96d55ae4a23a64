package io.tenantmeter.topology.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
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

  private static ConsumerRecord<byte[], byte[]> record(long offset) {
    return new ConsumerRecord<>(PARTITION.topic(), 0, offset, null, new byte[1]);
  }

  private static List<ConsumerRecord<byte[], byte[]>> unfold(
      ConsumerRecords<byte[], byte[]> folded) {
    var fold = folded.records(PARTITION).get(0);
    return FoldedPolls.unfold(new Record<>(fold.key(), fold.value(), 0, fold.headers()), null);
  }
}
