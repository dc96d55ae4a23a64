package io.tenantmeter.testkit.history;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.testkit.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The events of one container. Any may be missing, and any may come at an odd time. */
final class ContainerStory {
  private final Dice dice;
  private final Timeline timeline;
  private final List<ContainerEvent> events = new ArrayList<>();
  private final ContainerEvent subject = new ContainerEvent();

  ContainerStory(Dice dice, Timeline timeline, String id) {
    this.dice = dice;
    this.timeline = timeline;
    subject.setContainerId(id);
    subject.setApplicationId(dice.chance(0.8) ? "app" + dice.between(1, 6) : null);
    move();
    resize();
    long timeMs = timeline.any();
    timeMs = restate(EventType.REQUESTED, dice.oneOf(0, 0, 1, 1, 1, 2, 3), timeMs);
    if (dice.chance(0.6)) {
      sample(dice.chance(0.8) ? timeMs : timeline.any());
    }
    timeMs = restate(EventType.ALLOCATED, dice.oneOf(0, 1, 1, 1, 1, 2, 2, 4), timeMs);
    for (int i = dice.oneOf(0, 1, 1, 1, 1, 2, 3); i > 0; i--) {
      end(dice.chance(0.2) ? timeline.any() : timeMs);
      timeMs = dice.chance(0.5) ? timeMs : timeline.after(timeMs);
    }
    if (events.isEmpty() || dice.chance(0.1)) {
      restate(dice.oneOf(EventType.REQUESTED, EventType.ALLOCATED), 1, timeline.any());
    }
  }

  List<ContainerEvent> events() {
    return events;
  }

  /** Returns a time for what follows. */
  private long restate(EventType type, int times, long firstMs) {
    long timeMs = firstMs;
    for (int i = 1; i <= times; i++) {
      events.add(event(type, timeMs).build());
      if (i < times) {
        change();
      }
      timeMs = i < times && dice.chance(0.4) ? timeMs : timeline.after(timeMs);
    }
    return timeMs;
  }

  private void end(long timeMs) {
    if (dice.chance(0.2)) {
      if (dice.chance(0.3)) {
        move();
      }
      String reason =
          dice.oneOf(
              "COULD_NOT_PLACE_ON_NODE",
              "COULD_NOT_SCHEDULE_ON_NODE",
              "no quota",
              "LOST",
              "PREEMPTED");
      events.add(event(EventType.REJECTED, timeMs).setReason(reason).build());
      return;
    }
    ContainerEvent.Builder release =
        dice.chance(0.2)
            ? event(EventType.RELEASED, timeMs)
            : ContainerEvent.newBuilder()
                .setType(EventType.RELEASED)
                .setTime(timeMs)
                .setContainerId(subject.getContainerId());
    if (dice.chance(0.8)) {
      release.setReason(
          dice.oneOf(
              "COMPLETED",
              "FAILED",
              "KILLED",
              "CANCELLED",
              "PREEMPTED",
              "PREEMPTED",
              "LOST",
              "LOST"));
    }
    events.add(release.build());
  }

  /** Runs of steady use, each told by samples that abut, overlap or leave gaps. */
  private void sample(long firstMs) {
    long fromMs = firstMs;
    for (int run = dice.between(1, 3); run > 0; run--) {
      long toMs = Math.max(fromMs + 1, timeline.after(fromMs));
      double usedVcores = dice.chance(0.1) ? 0 : dice.between(1, 5_000) / 1000.0;
      double usedMemoryMb = dice.chance(0.1) ? 0 : dice.between(1, 12_000) / 4.0;
      for (int i = dice.oneOf(1, 1, 2, 4); i > 0; i--) {
        long startMs = dice.chance(0.5) ? fromMs : fromMs + dice.below(toMs - fromMs);
        long endMs = dice.chance(0.5) ? toMs : toMs - dice.below(toMs - startMs);
        ContainerEvent.Builder sample = event(EventType.USAGE, endMs).setPeriodMs(endMs - startMs);
        int measured = dice.between(1, 5);
        sample.setUsedVcores(measured == 1 ? null : usedVcores);
        sample.setUsedMemoryMb(measured == 2 ? null : usedMemoryMb);
        events.add(sample.build());
      }
      fromMs = dice.chance(0.7) ? toMs : timeline.after(toMs);
      if (dice.chance(0.15)) {
        change();
      }
    }
  }

  private ContainerEvent.Builder event(EventType type, long timeMs) {
    return ContainerEvent.newBuilder()
        .setType(type)
        .setTime(timeMs)
        .setContainerId(subject.getContainerId())
        .setApplicationId(subject.getApplicationId())
        .setQueue(GeneratedNames.spelling(dice, requireNonNull(subject.getQueue())))
        .setUser(subject.getUser())
        .setVcores(subject.getVcores())
        .setMemoryMb(subject.getMemoryMb())
        .setOtherResources(subject.getOtherResources());
  }

  /** Often one field alone, so that every step of the tie order gets its turn. */
  private void change() {
    switch (dice.between(1, 5)) {
      case 1 -> move();
      case 2 -> resize();
      case 3 -> subject.setUser(dice.oneOf(GeneratedNames.USERS));
      case 4 -> subject.setMemoryMb(requireNonNull(subject.getMemoryMb()) + 1);
      default -> subject.setOtherResources(otherResources());
    }
  }

  private void move() {
    subject.setQueue(
        dice.chance(0.1)
            ? dice.oneOf("root", "root.b", "root.unlisted", "root.a.x.unlisted")
            : dice.oneOf(GeneratedNames.QUEUES));
    subject.setUser(dice.oneOf(GeneratedNames.USERS));
  }

  private void resize() {
    subject.setVcores(dice.oneOf(0.0, 0.001, 0.1, 1.0, 1.0, 2.0, 2.345, 16.0));
    subject.setMemoryMb(dice.oneOf(0L, 1L, 1024L, 1024L, 2048L, 4097L, 3_000_000L));
    subject.setOtherResources(dice.chance(0.3) ? otherResources() : null);
  }

  private Map<String, Long> otherResources() {
    Map<String, Long> amounts = new TreeMap<>();
    for (String resource : List.of(GeneratedNames.GPU, GeneratedNames.FPGA)) {
      if (dice.chance(0.6)) {
        amounts.put(resource, dice.below(4));
      }
    }
    return amounts;
  }
}
