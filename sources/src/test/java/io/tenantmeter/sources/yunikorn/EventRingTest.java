package io.tenantmeter.sources.yunikorn;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.sources.common.ClientTls;
import io.tenantmeter.sources.common.JsonClient;
import io.tenantmeter.sources.yunikorn.EventRing.Position;
import io.tenantmeter.sources.yunikorn.EventRing.Run;
import io.tenantmeter.testkit.yunikorn.FakeYunikorn;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventRingTest {
  private static final Instant START = Instant.parse("2026-03-02T10:00:00Z");

  @Test
  void anIdPastTheNewestGivesNullRecordsAndIsNoGap() throws IOException {
    try (FakeYunikorn scheduler = new FakeYunikorn(START, 10)) {
      EventRing ring = ring(scheduler);
      Run empty = ring.read(Position.START);
      scheduler.noise(3);
      Run three = ring.read(empty.next());
      Run none = ring.read(three.next());
      assertThat(numbers(three)).containsExactly(0, 1, 2);
      assertThat(none.records()).isEmpty();
      assertThat(none.next()).isEqualTo(three.next());
      assertThat(three.seamless() && none.seamless()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {10_000, 3_000})
  void aFullRingIsReadInOrderDespiteTheRecordsAppendedToItsOlderPart(int answerLimit)
      throws IOException {
    try (FakeYunikorn scheduler = new FakeYunikorn(START, 16_000)) {
      scheduler.limitAnswersTo(answerLimit);
      scheduler.noise(17_000);
      Run run = ring(scheduler).read(Position.START);
      assertThat(run.skipped()).isEqualTo(1000);
      assertThat(numbers(run)).isEqualTo(IntStream.range(1000, 17_000).boxed().toList());
      assertThat(run.next().nextId()).isEqualTo(17_000);
    }
  }

  @Test
  void catchesARingWhoseOldestRecordKeepsMoving() throws IOException {
    try (FakeYunikorn scheduler = new FakeYunikorn(START, 1000)) {
      scheduler.noise(2000);
      scheduler.beforeAnswer(path -> scheduler.noise(10));
      Run run = ring(scheduler).read(Position.START);
      assertThat(run.records()).hasSizeGreaterThan(900);
      assertThat(run.complete()).isTrue();
    }
  }

  private static EventRing ring(FakeYunikorn scheduler) throws IOException {
    JsonClient client = new JsonClient(ClientTls.trusting(null), JsonClient.Credentials.NONE);
    return new EventRing(new SchedulerApi(client, scheduler.url(), "default"));
  }

  private static List<Integer> numbers(Run run) {
    return run.records().stream()
        .map(record -> Integer.valueOf(record.objectId().replace("node-", "")))
        .toList();
  }
}
