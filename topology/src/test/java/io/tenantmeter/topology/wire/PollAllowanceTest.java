package io.tenantmeter.topology.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PollAllowanceTest {
  private final PollAllowance allowance = new PollAllowance(300_000);

  @Test
  void quickPollsDoubleItUpToTheMost() {
    List<Integer> allowed = new ArrayList<>();
    for (int poll = 0; poll < 4; poll++) {
      allowance.note(allowance.records(), 500);
      allowed.add(allowance.records());
    }

    assertThat(allowed).containsExactly(80_000, 160_000, 300_000, 300_000);
  }

  @Test
  void itGrowsNoFurtherThanWouldTakeThreeSeconds() {
    allowance.note(40_000, 2000);

    assertThat(allowance.records()).isEqualTo(60_000);
  }

  @Test
  void aPollThatOutlastedItsTransactionIsTriedAgainSmaller() {
    allowance.note(40_000, 20_000);

    assertThat(allowance.records()).isEqualTo(6000);
  }

  @Test
  void smallQuickPollsChangeNothing() {
    allowance.note(0, 25);
    allowance.note(500, 1);

    assertThat(allowance.records()).isEqualTo(40_000);
  }

  @Test
  void itGrowsAgainAfterAStall() {
    allowance.note(0, 60_000);
    allowance.note(1000, 10);

    assertThat(allowance.records()).isEqualTo(2000);
  }
}
