package io.tenantmeter.accounting.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RangesTest {
  private static final Range ALL = new Range(0, 200);

  @Test
  void addsAndRemovesAsASetOfBitsDoes() {
    Random random = new Random(1);
    Ranges ranges = new Ranges();
    BitSet expected = new BitSet();
    for (int i = 0; i < 5000; i++) {
      int from = random.nextInt(180);
      int to = from + random.nextInt(12);
      boolean add = random.nextBoolean();
      expected.set(from, to, add);
      if (add) {
        ranges.add(new Range(from, to));
      } else {
        ranges.remove(new Range(from, to));
      }
      assertThat(bits(ranges)).isEqualTo(expected);
    }
  }

  @Test
  void coarseningFillsTheNarrowestGaps() {
    Ranges ranges = new Ranges();
    List.of(0, 2, 50, 53, 100).forEach(minute -> ranges.add(Range.of(minute)));
    ranges.coarsen(3);
    assertThat(ranges.within(ALL))
        .containsExactly(new Range(0, 3), new Range(50, 54), Range.of(100));
  }

  private static BitSet bits(Ranges ranges) {
    BitSet bits = new BitSet();
    ranges.within(ALL).forEach(range -> bits.set((int) range.from(), (int) range.to()));
    return bits;
  }
}
