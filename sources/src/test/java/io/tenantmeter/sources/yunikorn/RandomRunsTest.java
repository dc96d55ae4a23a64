package io.tenantmeter.sources.yunikorn;

import static io.tenantmeter.testkit.yunikorn.FakeApplication.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded runs in which the scheduler also acts between the requests of a poll. */
class RandomRunsTest extends CollectorFixture {
  private final List<String> waiting = new ArrayList<>();
  private final List<String> running = new ArrayList<>();
  private final Map<String, Long> trueStartsMs = new HashMap<>();
  private final Map<String, Long> trueEndsMs = new HashMap<>();
  private Random random;
  private long second;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void withEveryRecordEachLifeIsExact(int seed) throws IOException {
    run(seed, () -> {});
    assertThat(earliest(EventType.ALLOCATED)).hasSizeGreaterThan(30).isEqualTo(trueStartsMs);
    assertThat(earliest(EventType.RELEASED)).isEqualTo(trueEndsMs);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5, 6, 7})
  void withRecordsMissingNothingLeaksAndNoTimeIsInvented(int seed) throws IOException {
    run(seed, this::mishap);
    Map<String, Long> startsMs = earliest(EventType.ALLOCATED);
    Map<String, Long> endsMs = earliest(EventType.RELEASED);
    assertThat(
            containerEvents().stream()
                .map(ContainerEvent::getContainerId)
                .filter(id -> !endsMs.containsKey(id)))
        .hasSameElementsAs(
            Stream.concat(waiting.stream(), running.stream()).map(key -> "app/" + key).toList());
    assertThat(startsMs)
        .hasSizeGreaterThan(30)
        .allSatisfy((id, ms) -> assertThat(ms).as(id).isGreaterThanOrEqualTo(trueStartsMs.get(id)));
    assertThat(endsMs)
        .allSatisfy((id, ms) -> assertThat(ms).as(id).isLessThanOrEqualTo(trueEndsMs.get(id)));
  }

  private void run(int seed, Runnable betweenPolls) throws IOException {
    random = new Random(seed);
    scheduler.beforeAnswer(path -> step());
    for (int poll = 0; poll < 25; poll++) {
      IntStream.range(0, random.nextInt(5)).forEach(i -> step());
      betweenPolls.run();
      if (random.nextInt(5) == 0) {
        startCollector();
      }
      collector.poll();
    }
    scheduler.beforeAnswer(path -> {});
    pollAt(second + 60, second + 120, second + 180);
  }

  private void mishap() {
    switch (random.nextInt(6)) {
      case 0 -> scheduler.losingRecords(() -> IntStream.range(0, 3).forEach(i -> step()));
      case 1 -> at(++second, () -> scheduler.noise(2 * RING_SIZE));
      case 2 -> {
        scheduler.restart();
        scheduler.nodes(NODES);
        app.recover(Stream.concat(waiting.stream(), running.stream()).toArray(String[]::new));
      }
      default -> {}
    }
  }

  private void step() {
    scheduler.at(++second);
    int choice = random.nextInt(10);
    if (choice < 3 && !waiting.isEmpty()) {
      String key = take(waiting, trueStartsMs);
      running.add(key);
      app.allocate(key);
    } else if (choice < 4 && !waiting.isEmpty()) {
      app.cancel(take(waiting, trueEndsMs));
    } else if (choice < 6 && !running.isEmpty()) {
      app.release(take(running, trueEndsMs), STOPPED);
    } else {
      waiting.add("k" + second);
      app.request("k" + second, POD);
    }
  }

  private String take(List<String> keys, Map<String, Long> timesMs) {
    String key = keys.remove(random.nextInt(keys.size()));
    timesMs.put("app/" + key, scheduler.millis());
    return key;
  }

  private Map<String, Long> earliest(EventType type) {
    return containerEvents().stream()
        .filter(event -> event.getType() == type)
        .collect(
            Collectors.toMap(ContainerEvent::getContainerId, ContainerEvent::getTime, Math::min));
  }
}
