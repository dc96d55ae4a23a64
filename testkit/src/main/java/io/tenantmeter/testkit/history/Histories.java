package io.tenantmeter.testkit.history;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.testkit.Dice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Valid events that no scheduler would send so badly. Each history has one right report: samples
 * that overlap agree, and snapshots never share a time.
 */
public final class Histories {
  private Histories() {}

  /** One or two clusters over minutes, hours or days, in order of time. */
  public static List<Event> random(long seed) {
    Dice dice = new Dice(seed);
    Duration length =
        dice.oneOf(
            Duration.ofMinutes(4),
            Duration.ofMinutes(40),
            Duration.ofMinutes(40),
            Duration.ofHours(3),
            Duration.ofHours(3),
            Duration.ofHours(60));
    List<Event> events =
        new ArrayList<>(cluster(dice, Event.DEFAULT_CLUSTER, length, dice.between(1, 25)));
    if (dice.chance(0.3)) {
      events.addAll(cluster(dice, "other", Duration.ofMinutes(20), dice.between(0, 6)));
    }
    return inTimeOrder(events);
  }

  /** One cluster, with about six events for each container, in order of time. */
  public static List<Event> cluster(Dice dice, String name, Duration length, int containers) {
    Timeline timeline = new Timeline(dice, length);
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < containers; i++) {
      for (ContainerEvent event : new ContainerStory(dice, timeline, "c" + i).events()) {
        event.setCluster(spelling(dice, name));
        events.add(Event.of(event));
      }
    }
    for (int i = dice.between(containers == 0 ? 1 : 0, 3); i > 0; i--) {
      events.add(heartbeat(name, timeline.any()));
    }
    Set<Long> snapshotTimes = new TreeSet<>();
    for (int i = dice.between(0, 5 + containers / 20); i > 0; i--) {
      snapshotTimes.add(timeline.any());
    }
    Snapshots snapshots = new Snapshots(dice);
    snapshotTimes.forEach(
        timeMs -> events.add(Event.of(snapshots.next(spelling(dice, name), timeMs))));
    return inTimeOrder(events);
  }

  /** The one exception: two snapshots at each of several times, so that either may hold. */
  public static List<Event> withTiedSnapshots(long seed) {
    Dice dice = new Dice(seed);
    List<Event> events = cluster(dice, Event.DEFAULT_CLUSTER, Duration.ofMinutes(20), 10);
    List<Event> tied = new ArrayList<>(events);
    Snapshots snapshots = new Snapshots(dice);
    for (int i = 0; i < 4; i++) {
      long timeMs = dice.oneOf(events).timeMs();
      tied.add(Event.of(snapshots.next(null, timeMs)));
      tied.add(Event.of(snapshots.next(null, timeMs)));
    }
    return inTimeOrder(tied);
  }

  public static Event heartbeat(String cluster, long timeMs) {
    return Event.of(
        ContainerEvent.newBuilder()
            .setType(EventType.HEARTBEAT)
            .setCluster(cluster)
            .setTime(timeMs)
            .build());
  }

  public static List<Event> inTimeOrder(List<Event> events) {
    return events.stream().sorted(Comparator.comparingLong(Event::timeMs)).toList();
  }

  /** The events as the text of a file. */
  public static String jsonLines(List<Event> events) {
    return events.stream()
        .map(event -> EventJson.format(event) + "\n")
        .collect(Collectors.joining());
  }

  private static @Nullable String spelling(Dice dice, String cluster) {
    return cluster.equals(Event.DEFAULT_CLUSTER) && dice.chance(0.5) ? null : cluster;
  }
}
