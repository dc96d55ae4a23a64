package io.tenantmeter.topology.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.BytesTable;
import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.life.LifeEvent;
import io.tenantmeter.accounting.life.LifeEventCodec;
import io.tenantmeter.accounting.model.Claim;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.model.SubjectCodec;
import io.tenantmeter.topology.Pipeline.OpenContainer;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Lists the oldest containers that have not ended, from a partition's committed store. */
public final class OpenContainers {
  public static final Comparator<OpenContainer> OLDEST_FIRST =
      Comparator.comparing(OpenContainer::since).thenComparing(OpenContainer::containerId);

  private static final byte[] NOT_OPEN = {};

  private OpenContainers() {}

  public static List<OpenContainer> oldest(ShelfReader shelf, String cluster, int limit) {
    // The journal is read first: a container that leaves it meanwhile is then in both, not neither.
    // Its containers are kept packed, since the pipeline's own copies may fill much of the heap.
    SubjectCodec subjects = SubjectCodec.shared();
    BytesTable<byte[]> hot = new BytesTable<>();
    JournalPage.forEachImage(
        shelf,
        cluster,
        image ->
            hot.put(image.id, image.isOpen() ? pack(image, new ByteWriter(), subjects) : NOT_OPEN));

    PriorityQueue<OpenContainer> oldest = new PriorityQueue<>(OLDEST_FIRST.reversed());
    Consumer<OpenContainer> offer =
        open -> {
          oldest.add(open);
          if (oldest.size() > limit) {
            oldest.remove();
          }
        };
    hot.forEach(
        (id, packed) -> {
          if (packed != NOT_OPEN) {
            offer.accept(describe(id, new ByteReader(packed), subjects));
          }
        });
    shelf.scanPrefix(
        new ContainerKeys(cluster, StoredHorizon.read(shelf, cluster).generation()).allOpen(),
        (key, value) -> {
          ByteReader in = ByteReader.versioned(value, ContainerKeys.FORMAT);
          byte[] id = in.sized();
          if (hot.get(id) == null) {
            offer.accept(describe(id, in, SubjectCodec.selfContained()));
          }
          return true;
        });
    return oldest.stream().sorted(OLDEST_FIRST).toList();
  }

  /** An open container's entry in the store's list of them. */
  static byte[] entry(Container container) {
    ByteWriter out = ByteWriter.versioned(ContainerKeys.FORMAT).sized(container.id);
    return pack(container, out, SubjectCodec.selfContained());
  }

  private static byte[] pack(Container container, ByteWriter out, SubjectCodec subjects) {
    out.unsigned(requireNonNull(container.life.earliest()).timeMs());
    LifeEventCodec.write(out, requireNonNull(container.life.latest()), subjects);
    return out.toBytes();
  }

  private static OpenContainer describe(byte[] id, ByteReader packed, SubjectCodec subjects) {
    long sinceMs = packed.unsigned();
    LifeEvent.Hold latest = (LifeEvent.Hold) LifeEventCodec.read(packed, subjects);
    Claim claim = latest.claim();
    return new OpenContainer(
        new String(id, UTF_8),
        latest.allocated(),
        Instant.ofEpochMilli(sinceMs),
        claim.subject().queue(),
        claim.subject().user(),
        claim.subject().applicationId(),
        (double) claim.milliVcores() / Resource.MILLI,
        claim.memoryMb());
  }
}
