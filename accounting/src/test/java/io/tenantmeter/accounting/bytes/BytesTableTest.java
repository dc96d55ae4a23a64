package io.tenantmeter.accounting.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BytesTableTest {
  @ParameterizedTest
  @ValueSource(ints = {5, 40, 3000})
  void behavesAsAMapThroughGrowthAndRemovals(int keys) {
    Random random = new Random(keys);
    BytesTable<Integer> table = new BytesTable<>();
    Map<String, Integer> expected = new HashMap<>();
    for (int step = 0; step < 30_000; step++) {
      int number = random.nextInt(keys);
      String key = number == 0 ? "" : "k".repeat(number % 20) + number;
      if (random.nextInt(3) == 0) {
        table.remove(key.getBytes(UTF_8));
        expected.remove(key);
      } else if (random.nextBoolean()) {
        assertThat(table.put(key.getBytes(UTF_8), step)).isEqualTo(expected.put(key, step));
      }
      byte[] record = ("<<" + key + ">").getBytes(UTF_8);
      assertThat(table.get(record, 2, record.length - 1)).isEqualTo(expected.get(key));
    }
    Map<String, Integer> all = new HashMap<>();
    table.forEach((key, value) -> all.put(new String(key, UTF_8), value));
    assertThat(all).isEqualTo(expected);
  }

  @Test
  void aCacheStartsAnewWhenItIsFull() {
    BytesCache<Integer> cache = new BytesCache<>(1000);
    IntStream.range(0, 100).forEach(i -> cache.put(new byte[] {(byte) i}, i));
    assertThat(cache.get(new byte[] {99}, 0, 1)).isEqualTo(99);
    assertThat(cache.get(new byte[] {0}, 0, 1)).isNull();
  }
}
