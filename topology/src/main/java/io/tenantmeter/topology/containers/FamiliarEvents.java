package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.BytesCache;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.lifecycle.Sample;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.topology.events.EventMapper;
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

  private final ContainerStore containers;
  private final AvroFields fields = new AvroFields();
  private final BytesCache<ClusterContainers> clusters = new BytesCache<>(MAX_OTHER_BYTES);
  private final BytesCache<KnownClaim> claims = new BytesCache<>(MAX_CLAIM_BYTES);
  private final BytesCache<String> releaseReasons = new BytesCache<>(MAX_OTHER_BYTES);

  /** Of the value at hand, if it is known. */
  private @Nullable ClusterContainers cluster;

  private byte[] clusterField = {};

  FamiliarEvents(ContainerStore containers) {
    this.containers = containers;
  }

  /**
   * Turns to a value in this build's own schema, and tells whether it is of a kind that can be
   * familiar. The other methods then concern this value.
   */
  boolean turnTo(byte[] value, int bodyFrom, int bodyTo) {
    if (!fields.read(value, bodyFrom, bodyTo)) {
      return false;
    }
    if (cluster == null
        || !Arrays.equals(
            clusterField, 0, clusterField.length, value, fields.clusterFrom, fields.clusterTo)) {
      clusterField = Arrays.copyOfRange(value, fields.clusterFrom, fields.clusterTo);
      cluster = clusters.get(value, fields.clusterFrom, fields.clusterTo);
    }
    return fields.type != EventType.HEARTBEAT
        && fields.type != EventType.REJECTED
        && fields.idTo > fields.idFrom;
  }

  byte[] containerId() {
    return Arrays.copyOfRange(fields.bytes, fields.idFrom, fields.idTo);
  }

  /**
   * Its container, if that is on this partition's heap. The guess is one that is, in any cluster.
   */
  @Nullable Container hotContainer(
      @Nullable ClusterContainers guessedIn, @Nullable Container guess) {
    if (guess != null
        && guessedIn == cluster
        && Arrays.equals(guess.id, 0, guess.id.length, fields.bytes, fields.idFrom, fields.idTo)) {
      return guess;
    }
    return cluster == null ? null : cluster.onHeap.get(fields.bytes, fields.idFrom, fields.idTo);
  }

  /** Adds the event if it is familiar, and tells whether it was. */
  boolean add(@Nullable Container onHeap, long nowMs) {
    ClusterContainers cluster = this.cluster;
    if (cluster == null
        || fields.timeMs < Limits.EARLIEST_MS
        || fields.timeMs > nowMs + Limits.MOST_AHEAD_MS
        || (onHeap == null && !isPlainId())) {
      return false;
    }
    if (fields.type == EventType.RELEASED) {
      String reason = releaseReasons.get(fields.bytes, fields.idTo, fields.end);
      if (reason != null) {
        LifecycleEvent end = new LifecycleEvent.End(fields.timeMs, reason, null);
        containers.count(cluster, cluster.add(container(cluster, onHeap), end));
      }
      return reason != null;
    }
    boolean usage = fields.type == EventType.USAGE;
    KnownClaim allocation = (usage ? isPlainUse() : !fields.hasMore) ? allocation(onHeap) : null;
    if (allocation == null) {
      return false;
    }
    Container container = container(cluster, onHeap);
    // Even an equal reference, once written, makes the garbage collector look at the container.
    if (container.recentClaim != allocation) {
      container.recentClaim = allocation;
    }
    containers.count(
        cluster,
        usage
            ? cluster.add(container, sample(allocation.allocation()), allocation)
            : cluster.add(container, transition(allocation.allocation())));
    return true;
  }

  /** Takes what the value was decoded to, once that has passed the rules. */
  void learn(Event event) {
    byte[] bytes = fields.bytes;
    if (cluster == null) {
      clusters.put(clusterField, containers.cluster(event.cluster()));
    }
    ContainerEvent value = (ContainerEvent) event.value();
    if (fields.type == EventType.RELEASED) {
      releaseReasons.put(
          Arrays.copyOfRange(bytes, fields.idTo, fields.end), EventMapper.releaseReason(value));
    } else if (allocation(null) == null) {
      byte[] key = Arrays.copyOfRange(bytes, fields.idTo, fields.claimTo);
      claims.put(key, new KnownClaim(EventMapper.allocation(value, containers.owner(value)), key));
    }
  }

  private @Nullable KnownClaim allocation(@Nullable Container onHeap) {
    KnownClaim recent = onHeap == null ? null : onHeap.recentClaim;
    return recent != null && recent.isAt(fields.bytes, fields.idTo, fields.claimTo)
        ? recent
        : claims.get(fields.bytes, fields.idTo, fields.claimTo);
  }

  private Container container(ClusterContainers cluster, @Nullable Container onHeap) {
    return onHeap == null ? cluster.container(containerId()) : onHeap;
  }

  private boolean isPlainId() {
    int highBits = 0;
    for (int at = fields.idFrom; at < fields.idTo; at++) {
      highBits |= fields.bytes[at];
    }
    return highBits >= 0 && fields.idTo - fields.idFrom <= Limits.NAME_CHARACTERS;
  }

  private LifecycleEvent transition(Allocation allocation) {
    return new LifecycleEvent.Transition(
        fields.timeMs, fields.type == EventType.ALLOCATED, allocation);
  }

  private Sample sample(Allocation allocation) {
    return new Sample(
        fields.timeMs - fields.periodMs,
        fields.timeMs,
        allocation.owner(),
        allocation.milliVcores(),
        allocation.memoryMb(),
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
