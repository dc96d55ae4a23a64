package io.tenantmeter.benchmarks.peers;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the peers keep for a queue and a minute. */
public record WindowSums(
    long heldMillicoreMs, long heldMbMs, long usedMillicoreMs, long usedMbMs, long started) {
  static final WindowSums ZERO = new WindowSums(0, 0, 0, 0, 0);
  private static final WindowSums ONE_START = new WindowSums(0, 0, 0, 0, 1);

  public static WindowSums fromBytes(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new WindowSums(in.getLong(), in.getLong(), in.getLong(), in.getLong(), in.getLong());
  }

  /** What one event says by itself: a sample stands for its container over its period. */
  static WindowSums of(ContainerEvent event) {
    if (event.getType() != EventType.USAGE) {
      return event.getType() == EventType.ALLOCATED ? ONE_START : ZERO;
    }
    long periodMs = requireNonNull(event.getPeriodMs());
    return new WindowSums(
        millicores(event.getVcores()) * periodMs,
        requireNonNull(event.getMemoryMb()) * periodMs,
        millicores(event.getUsedVcores()) * periodMs,
        Math.round(Objects.requireNonNullElse(event.getUsedMemoryMb(), 0.0) * periodMs),
        0);
  }

  static long millicores(@Nullable Double vcores) {
    return vcores == null ? 0 : Math.round(vcores * 1000);
  }

  WindowSums plus(WindowSums other) {
    return new WindowSums(
        heldMillicoreMs + other.heldMillicoreMs,
        heldMbMs + other.heldMbMs,
        usedMillicoreMs + other.usedMillicoreMs,
        usedMbMs + other.usedMbMs,
        started + other.started);
  }

  byte[] toBytes() {
    return ByteBuffer.allocate(5 * Long.BYTES)
        .putLong(heldMillicoreMs)
        .putLong(heldMbMs)
        .putLong(usedMillicoreMs)
        .putLong(usedMbMs)
        .putLong(started)
        .array();
  }
}
