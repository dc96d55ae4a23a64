package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.BytesCache;
import io.tenantmeter.accounting.life.LifeEvent;
import io.tenantmeter.accounting.life.Sample;
import io.tenantmeter.accounting.model.Claim;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.topology.events.Inputs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes in, without decoding it, an event that differs from an earlier one only in its container,
 * its time and its use: nearly every event, as an application's containers are alike. The rest of
 * its bytes have then passed the rules before. It refuses nothing: whatever it is not sure of is
 * left for the decoder and the rules, from which it learns.
 */
final class FamiliarEvents {
  private static final long MAX_CLAIM_BYTES = 4 << 20;
  private static final long MAX_OTHER_BYTES = 1 << 20;

  private final ContainerBook book;
  private final AvroFields fields = new AvroFields();
  private final BytesCache<ClusterContainers> clusters = new BytesCache<>(MAX_OTHER_BYTES);
  private final BytesCache<Claim> claims = new BytesCache<>(MAX_CLAIM_BYTES);
  private final BytesCache<String> releaseReasons = new BytesCache<>(MAX_OTHER_BYTES);

  FamiliarEvents(ContainerBook book) {
    this.book = book;
  }

  /**
   * Turns to a value in this build's own schema, and tells whether it is of a kind that can be
   * familiar. The other methods then concern this value.
   */
  boolean turnTo(byte[] value, int bodyOffset) {
    return fields.read(value, bodyOffset)
        && fields.type != EventType.HEARTBEAT
        && fields.type != EventType.REJECTED
        && fields.idTo > fields.idFrom;
  }

  byte[] containerId() {
    return Arrays.copyOfRange(fields.bytes, fields.idFrom, fields.idTo);
  }

  /** Its container, if that is on this partition's heap. */
  @Nullable Container hotContainer() {
    ClusterContainers cluster = cluster();
    return cluster == null ? null : cluster.hot.get(fields.bytes, fields.idFrom, fields.idTo);
  }

  /** Adds the event if it is familiar, and tells whether it was. */
  boolean add(@Nullable Container hot, long nowMs) {
    ClusterContainers cluster = cluster();
    if (cluster == null
        || fields.timeMs < Limits.EARLIEST_MS
        || fields.timeMs > nowMs + Limits.MOST_AHEAD_MS
        || (hot == null && !isPlainId())) {
      return false;
    }
    if (fields.type == EventType.USAGE) {
      Sample sample = sample();
      if (sample != null) {
        book.count(cluster, cluster.add(container(cluster, hot), sample));
      }
      return sample != null;
    }
    LifeEvent event = fields.type == EventType.RELEASED ? release() : hold();
    if (event != null) {
      book.count(cluster, cluster.add(container(cluster, hot), event));
    }
    return event != null;
  }

  /** Takes what the value was decoded to, once that has passed the rules. */
  void learn(Event event) {
    byte[] bytes = fields.bytes;
    if (cluster() == null) {
      clusters.put(bytes, fields.clusterFrom, fields.clusterTo, book.cluster(event.cluster()));
    }
    ContainerEvent value = (ContainerEvent) event.value();
    if (fields.type == EventType.RELEASED) {
      releaseReasons.put(bytes, fields.idTo, bytes.length, Inputs.releaseReason(value));
    } else if (claim() == null) {
      claims.put(bytes, fields.idTo, fields.claimTo, Inputs.claim(value, book.subject(value)));
    }
  }

  private @Nullable ClusterContainers cluster() {
    return clusters.get(fields.bytes, fields.clusterFrom, fields.clusterTo);
  }

  private @Nullable Claim claim() {
    return claims.get(fields.bytes, fields.idTo, fields.claimTo);
  }

  private Container container(ClusterContainers cluster, @Nullable Container hot) {
    return hot == null ? cluster.container(containerId()) : hot;
  }

  private boolean isPlainId() {
    int highBits = 0;
    for (int at = fields.idFrom; at < fields.idTo; at++) {
      highBits |= fields.bytes[at];
    }
    return highBits >= 0 && fields.idTo - fields.idFrom <= Limits.NAME_CHARACTERS;
  }

  private @Nullable LifeEvent release() {
    String reason = releaseReasons.get(fields.bytes, fields.idTo, fields.bytes.length);
    return reason == null ? null : new LifeEvent.End(fields.timeMs, reason, null);
  }

  private @Nullable LifeEvent hold() {
    Claim claim = fields.hasMore ? null : claim();
    return claim == null
        ? null
        : new LifeEvent.Hold(fields.timeMs, fields.type == EventType.ALLOCATED, claim);
  }

  private @Nullable Sample sample() {
    Claim claim = isPlainUse() ? claim() : null;
    return claim == null
        ? null
        : new Sample(
            fields.timeMs - fields.periodMs,
            fields.timeMs,
            claim.subject(),
            claim.milliVcores(),
            claim.memoryMb(),
            fields.hasUsedVcores ? Resource.toMilli(fields.usedVcores) : Sample.NOT_MEASURED,
            fields.hasUsedMemory ? Resource.toMilli(fields.usedMemoryMb) : Sample.NOT_MEASURED);
  }

  private boolean isPlainUse() {
    return !fields.hasReason
        && fields.periodMs > 0
        && fields.periodMs <= Math.min(Limits.PERIOD_MS, fields.timeMs - Limits.EARLIEST_MS)
        && (fields.hasUsedVcores || fields.hasUsedMemory)
        && fields.usedVcores >= 0
        && fields.usedVcores <= Limits.VCORES
        && fields.usedMemoryMb >= 0
        && fields.usedMemoryMb <= Limits.MEMORY_MB;
  }
}
