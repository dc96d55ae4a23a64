package io.tenantmeter.accounting.life;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.facts.Facts;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.model.Subject;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CoverageTest {
  private static final Subject SUBJECT = new Subject("root.a", "u", null);
  private static final Load.Use USE = new Load.Use(SUBJECT, Resource.CPU, 1000, 500);

  @Test
  void eachMillisecondCountsOnce() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Coverage coverage = new Coverage();
      Facts facts = new Facts();
      BitSet covered = new BitSet();
      for (int i = 0; i < 40; i++) {
        int from = random.nextInt(300);
        int to = from + 1 + random.nextInt(20);
        boolean news = covered.nextClearBit(from) < to;
        covered.set(from, to);
        assertThat(coverage.count(from, to, USE, facts)).isEqualTo(news);
        assertThat(facts.minutes().get(0).tallies().get(0).sampledMs(Resource.CPU))
            .isEqualTo(covered.cardinality());
      }
    }
  }

  @Test
  void samplesThatAbutStayOneStretch() {
    Coverage coverage = new Coverage();
    for (long fromMs = 0; fromMs < 1_000_000; fromMs += 3000) {
      coverage.count(fromMs, fromMs + 3000, USE, new Facts());
    }
    assertThat(coverage.stretches()).isEqualTo(1);
  }
}
