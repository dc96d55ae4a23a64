package io.tenantmeter.it.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.topology.Layout;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the fault suite sends. */
final class Loads {
  private static final long START_MS = Instant.parse("2024-05-06T09:55:00Z").toEpochMilli();
  private static final long SAMPLE_MS = 20_000;
  private static final int SAMPLES = 22;

  /** A record that can never count, and why. */
  @SuppressWarnings("ArrayRecordComponent") // Only sent, never compared.
  record Poison(byte[] value, Refusal cause) {}

  private Loads() {}

  /**
   * Awkward clusters and a busy one, shuffled as one. Most events come once, so that no repeat can
   * hide a loss.
   */
  static List<Event> mixed(Dice dice, String name, int awkwardClusters, int containers) {
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < awkwardClusters; i++) {
      events.addAll(Histories.cluster(dice, name + "-odd" + i, Duration.ofMinutes(20), 50));
    }
    for (int i = 0; i < containers; i++) {
      events.addAll(
          life(dice, name + "-busy", "c" + i, START_MS + SAMPLE_MS * dice.between(0, 10)));
    }
    List.copyOf(events).stream().filter(event -> dice.chance(0.05)).forEach(events::add);
    return dice.shuffled(events);
  }

  /** For each partition, events of its own containers, two days later than the one before's. */
  static Map<Integer, List<Event>> daysApart(Dice dice, String cluster, int partitions) {
    Map<Integer, List<Event>> byPartition = new TreeMap<>();
    for (int i = 0; i < 300; i++) {
      int partition = new Layout(TopicNames.DEFAULT, partitions).partitionOf("c" + i);
      long startMs =
          START_MS + Duration.ofDays(2L * partition).toMillis() + SAMPLE_MS * dice.between(0, 30);
      byPartition
          .computeIfAbsent(partition, unused -> new ArrayList<>())
          .addAll(life(dice, cluster, "c" + i, startMs));
    }
    byPartition.replaceAll((partition, events) -> Histories.inTimeOrder(events));
    return byPartition;
  }

  /** With the id of the schema of container events. */
  static List<Poison> poison(int schemaId) {
    Event future =
        Histories.heartbeat(
            "future", ZonedDateTime.now(ZoneOffset.UTC).plusYears(10).toInstant().toEpochMilli());
    // An event's type and time, then a cluster's name that claims to be 2 GB long.
    byte[] hugeLength = HexFormat.of().parseHex("0a" + "02" + "02" + "feffffff0f" + "61");
    return List.of(
        new Poison(HexFormat.of().parseHex("c328ff10deadbeef"), Refusal.UNREADABLE),
        new Poison(null, Refusal.UNREADABLE),
        new Poison(framed(987_654, new byte[] {10, 2}), Refusal.UNKNOWN_SCHEMA),
        new Poison(framed(schemaId, hugeLength), Refusal.UNREADABLE),
        new Poison(EventJson.format(future).getBytes(UTF_8), Refusal.INVALID_TIME));
  }

  static byte[] framed(int schemaId, byte[] body) {
    return ByteBuffer.allocate(5 + body.length).put((byte) 0).putInt(schemaId).put(body).array();
  }

  /** On a grid of times, which keeps the reference quick. */
  private static List<Event> life(Dice dice, String cluster, String id, long startMs) {
    ContainerEvent allocated =
        ContainerEvent.newBuilder()
            .setType(EventType.ALLOCATED)
            .setTime(startMs)
            .setCluster(cluster)
            .setContainerId(id)
            .setQueue("root.team" + dice.between(1, 2) + ".q" + dice.between(1, 3))
            .setUser("u" + dice.between(1, 8))
            .setVcores((double) dice.between(1, 4))
            .setMemoryMb(512L * dice.between(1, 8))
            .build();
    List<Event> events = new ArrayList<>(List.of(Event.of(allocated)));
    events.add(Event.of(later(allocated, EventType.REQUESTED, -1).build()));
    for (int sample = 1; sample <= SAMPLES; sample++) {
      events.add(
          Event.of(
              later(allocated, EventType.USAGE, sample)
                  .setPeriodMs(SAMPLE_MS)
                  .setUsedVcores(dice.between(1, 1_000) / 1000.0)
                  .setUsedMemoryMb((double) dice.between(1, 512))
                  .build()));
    }
    events.add(Event.of(later(allocated, EventType.RELEASED, SAMPLES).build()));
    return events;
  }

  private static ContainerEvent.Builder later(
      ContainerEvent allocated, EventType type, int samples) {
    return ContainerEvent.newBuilder()
        .setType(type)
        .setTime(allocated.getTime() + samples * SAMPLE_MS)
        .setCluster(allocated.getCluster())
        .setContainerId(allocated.getContainerId())
        .setQueue(allocated.getQueue())
        .setUser(allocated.getUser())
        .setVcores(allocated.getVcores())
        .setMemoryMb(allocated.getMemoryMb());
  }
}
