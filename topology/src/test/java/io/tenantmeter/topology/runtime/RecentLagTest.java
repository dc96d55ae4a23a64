package io.tenantmeter.topology.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.report.UnavailableException;
import io.tenantmeter.topology.Pipeline;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RecentLagTest {
  private static final Pipeline.Lag NONE = new Pipeline.Lag(0, 0);

  private Supplier<Pipeline.Lag> answer = () -> NONE;
  private int calls;
  private long nowMs;
  private final RecentLag lag =
      new RecentLag(
          () -> {
            calls++;
            return answer.get();
          },
          () -> TimeUnit.MILLISECONDS.toNanos(nowMs));

  @Test
  void queriesShareAReadingUntilItIsOld() {
    assertThat(lag.isDrained()).isTrue();
    answer = () -> new Pipeline.Lag(1, 0);
    nowMs += RecentLag.MAX_AGE_MS;
    lag.isDrained();
    assertThat(calls).isEqualTo(1);

    nowMs++;
    assertThat(lag.isDrained()).isFalse();
  }

  @Test
  void aQueryAfterAWaitForInputDoesNotGetAnEarlierReading() {
    answer = () -> new Pipeline.Lag(0, 1);
    assertThat(lag.isDrained()).isFalse();
    answer = () -> NONE;
    lag.invalidate();

    assertThat(lag.isDrained()).isTrue();
  }

  @Test
  void queriesThatWaitedForASilentBrokerDoNotEachWaitAgain() {
    answer =
        () -> {
          nowMs += 2000;
          throw new UnavailableException("Kafka gave no answer in time");
        };

    assertThat(List.of(lag.isDrained(), lag.isDrained())).containsOnly(false);
    assertThat(calls).isEqualTo(1);
  }
}
