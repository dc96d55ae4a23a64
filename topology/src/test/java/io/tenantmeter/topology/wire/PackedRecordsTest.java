package io.tenantmeter.topology.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.Test;

class PackedRecordsTest {
  private final Random random = new Random(1);

  @Test
  void anyRecordsComeBackAsTheyWere() {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (int offset = 0; offset < 3000; offset++) {
      var record = new ConsumerRecord<>("t" + offset / 700, offset / 300, offset, any(), any());
      for (int left = random.nextInt(5) - 2; left > 0; left--) {
        record.headers().add("h" + left, any());
      }
      records.add(record);
    }

    List<PackedRecords> packs = PackedRecords.of(records);

    assertThat(PackedRecords.unpack(packs).stream().map(PackedRecordsTest::describe))
        .containsExactlyElementsOf(records.stream().map(PackedRecordsTest::describe).toList());
    assertThat(packs).hasSizeLessThan(records.size() / 10);
  }

  @Test
  void aLargeValueIsNotCopied() {
    byte[] large = new byte[1 << 20];
    List<ConsumerRecord<byte[], byte[]>> records =
        Stream.of(new byte[1], large, new byte[1])
            .map(value -> new ConsumerRecord<byte[], byte[]>("t", 0, 0, null, value))
            .toList();

    assertThat(PackedRecords.unpack(PackedRecords.of(records)).get(1).value()).isSameAs(large);
  }

  /** Null, empty, small, or now and then too large to share a pack. */
  private byte[] any() {
    int length = random.nextInt(200) == 0 ? 70_000 : random.nextInt(6) - 1;
    if (length < 0) {
      return null;
    }
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static List<?> describe(ConsumerRecord<byte[], byte[]> record) {
    return Arrays.asList(
        record.topic(),
        record.partition(),
        record.offset(),
        Bytes.wrap(record.key()),
        Bytes.wrap(record.value()),
        record.headers());
  }
}
