package io.tenantmeter.it.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.history.Histories;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;

/**
 * Events on both sides of an upgrade, shuffled, so that most containers have some on each. No
 * cluster spans the correction period, so no time becomes final, however old a recording grows.
 */
record UpgradeHistory(List<Event> before, List<Event> after) {
  private static final Duration LENGTH = Duration.ofMinutes(20);
  private static final long MINUTE_MS = 60_000;
  private static final int STEADY_CONTAINERS = 12;

  static UpgradeHistory draw(Dice dice) {
    UpgradeHistory history = new UpgradeHistory(new ArrayList<>(), new ArrayList<>());
    // More than a hundred, so that YARN's ids fill one id group and begin the next.
    history.addCluster(dice, "yarn", 120, "container_1700000000000_0001_01_%06d"::formatted);
    history.addCluster(
        dice,
        "random-ids",
        50,
        number -> UUID.nameUUIDFromBytes(Integer.toString(number).getBytes(UTF_8)).toString());
    return new UpgradeHistory(
        dice.shuffledWithRepeats(history.before), dice.shuffled(history.after));
  }

  private void addCluster(Dice dice, String cluster, int containers, IntFunction<String> idOf) {
    List<Event> events = Histories.cluster(dice, cluster, LENGTH, containers);
    Map<String, Integer> numbers = new HashMap<>();
    for (Event event : events) {
      boolean unseenBefore = false;
      if (event instanceof Event.Container container && FrozenInput.containerIdOf(event) != null) {
        String drawnId = container.value().getContainerId();
        numbers.putIfAbsent(drawnId, numbers.size());
        container.value().setContainerId(idOf.apply(numbers.get(drawnId)));
        unseenBefore = numbers.get(drawnId) % 15 == 7;
      }
      (unseenBefore || dice.chance(0.25) ? after : before).add(event);
    }
    long lastMs = events.get(events.size() - 1).timeMs();
    for (int i = 0; i < STEADY_CONTAINERS; i++) {
      addSteadyContainer(dice, cluster, idOf.apply(containers + i), lastMs - 10 * MINUTE_MS);
    }
    after.add(Histories.heartbeat(cluster, lastMs + 70 * MINUTE_MS));
  }

  /** It is sampled each minute, is open at the upgrade, and ends after it. */
  private void addSteadyContainer(Dice dice, String cluster, String id, long startMs) {
    before.add(Event.of(steady(EventType.ALLOCATED, cluster, id, startMs).build()));
    for (int minute = 1; minute <= 15; minute++) {
      ContainerEvent sample =
          steady(EventType.USAGE, cluster, id, startMs + minute * MINUTE_MS)
              .setPeriodMs(MINUTE_MS)
              .setUsedVcores(dice.between(1, 2000) / 1000.0)
              .setUsedMemoryMb((double) dice.between(1, 4096))
              .build();
      (minute <= 10 ? before : after).add(Event.of(sample));
    }
    after.add(Event.of(steady(EventType.RELEASED, cluster, id, startMs + 16 * MINUTE_MS).build()));
  }

  private static ContainerEvent.Builder steady(
      EventType type, String cluster, String id, long timeMs) {
    return ContainerEvent.newBuilder()
        .setType(type)
        .setTime(timeMs)
        .setCluster(cluster)
        .setContainerId(id)
        .setApplicationId("steady")
        .setQueue("root.steady")
        .setUser("steady")
        .setVcores(2.0)
        .setMemoryMb(4096L);
  }
}
