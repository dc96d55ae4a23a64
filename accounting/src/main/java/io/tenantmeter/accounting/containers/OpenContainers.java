package io.tenantmeter.accounting.containers;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.lifecycle.LifecycleEventCodec;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.accounting.model.OwnerCodec;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.report.OpenContainer;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Lists the oldest containers that have not ended, from a partition's committed store. */
public final class OpenContainers {
  public static final Comparator<OpenContainer> OLDEST_FIRST =
      Comparator.comparing(OpenContainer::since).thenComparing(OpenContainer::containerId);

  private static final byte[] NOT_OPEN = {};

  private OpenContainers() {}

  public static List<OpenContainer> oldest(ReadOnlyByteStore store, String cluster, int limit) {
    // The journal is read first: a container that leaves it meanwhile is then in both, not neither.
    // Its containers are kept packed, since the pipeline's own copies may fill much of the heap.
    OwnerCodec owners = OwnerCodec.shared();
    Map<String, byte[]> onHeap = new HashMap<>();
    JournalPage.forEachImage(
        store,
        cluster,
        image ->
            onHeap.put(
                image.id, image.isOpen() ? pack(image, new ByteWriter(), owners) : NOT_OPEN));

    PriorityQueue<OpenContainer> oldest = new PriorityQueue<>(OLDEST_FIRST.reversed());
    Consumer<OpenContainer> offer =
        open -> {
          oldest.add(open);
          if (oldest.size() > limit) {
            oldest.remove();
          }
        };
    onHeap.forEach(
        (id, packed) -> {
          if (packed != NOT_OPEN) {
            offer.accept(describe(id, new ByteReader(packed), owners));
          }
        });
    store.scanPrefix(
        new ContainerKeys(cluster, ClusterFinality.read(store, cluster).generation()).allOpen(),
        (key, value) -> {
          ByteReader in = ByteReader.versioned(value, ContainerKeys.FORMAT);
          String id = in.text();
          if (onHeap.get(id) == null) {
            offer.accept(describe(id, in, OwnerCodec.selfContained()));
          }
          return true;
        });
    return oldest.stream().sorted(OLDEST_FIRST).toList();
  }

  /** An open container's entry in the store's list of them. */
  static byte[] entry(Container container) {
    ByteWriter out = ByteWriter.versioned(ContainerKeys.FORMAT).text(container.id);
    return pack(container, out, OwnerCodec.selfContained());
  }

  private static byte[] pack(Container container, ByteWriter out, OwnerCodec owners) {
    out.unsigned(requireNonNull(container.lifecycle.earliest()).timeMs());
    LifecycleEventCodec.write(out, requireNonNull(container.lifecycle.latest()), owners);
    return out.toBytes();
  }

  private static OpenContainer describe(String id, ByteReader packed, OwnerCodec owners) {
    long sinceMs = packed.unsigned();
    LifecycleEvent.Transition latest =
        (LifecycleEvent.Transition) LifecycleEventCodec.read(packed, owners);
    Allocation allocation = latest.allocation();
    return new OpenContainer(
        id,
        latest.allocated(),
        Instant.ofEpochMilli(sinceMs),
        allocation.owner().queue(),
        allocation.owner().user(),
        allocation.owner().applicationId(),
        (double) allocation.milliVcores() / Resource.MILLI,
        allocation.memoryMb());
  }
}
