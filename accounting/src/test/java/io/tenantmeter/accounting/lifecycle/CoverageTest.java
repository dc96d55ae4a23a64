package io.tenantmeter.accounting.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.deltas.Deltas;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.model.Resource;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CoverageTest {
  private static final Owner OWNER = new Owner("root.a", "u", null);
  private static final Load.Use USE = new Load.Use(OWNER, Resource.CPU, 1000, 500);

  @Test
  void eachMillisecondCountsOnce() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Coverage coverage = new Coverage();
      Deltas deltas = new Deltas();
      BitSet covered = new BitSet();
      for (int i = 0; i < 40; i++) {
        int from = random.nextInt(300);
        int to = from + 1 + random.nextInt(20);
        boolean news = covered.nextClearBit(from) < to;
        covered.set(from, to);
        assertThat(coverage.count(from, to, USE, deltas)).isEqualTo(news);
        assertThat(deltas.minutes().get(0).usages().iterator().next().sampledMs(Resource.CPU))
            .isEqualTo(covered.cardinality());
      }
    }
  }

  @Test
  void samplesThatAbutStayOneStretch() {
    Coverage coverage = new Coverage();
    for (long fromMs = 0; fromMs < 1_000_000; fromMs += 3000) {
      coverage.count(fromMs, fromMs + 3000, USE, new Deltas());
    }
    assertThat(coverage.stretches()).isEqualTo(1);
  }
}
