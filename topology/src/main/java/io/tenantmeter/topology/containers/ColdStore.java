package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.life.Coverage;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.model.SubjectCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One cluster's containers that have left the heap. */
final class ColdStore {
  /** Past this many gaps, coverage moves to the archive, so a sample's cost stays the same. */
  private static final int MAX_STRETCHES_ON_HEAP = 4;

  private static final int KEYS_PER_STEP = 2000;

  private final Shelf shelf;
  private final ContainerKeys keys;
  private final Families stored;

  ColdStore(Shelf shelf, ContainerKeys keys) {
    this.shelf = shelf;
    this.keys = keys;
    stored = new Families(shelf, keys);
  }

  @Nullable Container load(byte[] id) {
    byte[] bytes = stored.get(id);
    return bytes == null ? null : Container.read(id, reader(bytes), SubjectCodec.selfContained());
  }

  /** Stores the containers that leave the heap with one journal page, family by family. */
  void store(List<Container> containers) {
    ByteWriter expiring = writer();
    ByteWriter out = new ByteWriter(256);
    long lastTimeMs = 0;
    for (Container container : containers) {
      if (container.isOpen()) {
        shelf.put(keys.open(container.id), OpenContainers.entry(container));
      } else {
        if (container.listedOpen) {
          shelf.delete(keys.open(container.id));
        }
        expiring.sized(container.id);
        lastTimeMs = Math.max(lastTimeMs, container.lastTimeMs());
      }
      container.listedOpen = container.isOpen();
      out.clear();
      container.write(out.oneByte(ContainerKeys.FORMAT), SubjectCodec.selfContained());
      stored.put(container.id, out.toBytes());
    }
    stored.flush();
    if (lastTimeMs > 0) {
      int serial = 0;
      while (shelf.get(keys.expiring(lastTimeMs, serial)) != null) {
        serial++;
      }
      shelf.put(keys.expiring(lastTimeMs, serial), expiring.toBytes());
    }
  }

  /** Moves the archived stretches that a period touches back onto the heap. */
  void recall(Container container, Resource resource, long fromMs, long toMs) {
    if (fromMs >= container.archivedUntilMs) {
      return;
    }
    List<byte[]> recalled = new ArrayList<>();
    shelf.scan(
        keys.archived(container.id, resource, fromMs),
        keys.archived(container.id, resource, container.archivedUntilMs + 1),
        (key, value) -> {
          ByteReader in = reader(value);
          long startMs = in.unsigned();
          if (startMs > toMs) {
            return false;
          }
          container.coverage(resource).cover(startMs, startMs + in.unsigned());
          return recalled.add(key);
        });
    recalled.forEach(shelf::delete);
  }

  void archiveIfLong(Container container, Resource resource) {
    Coverage coverage = container.coverage(resource);
    if (coverage.stretches() > MAX_STRETCHES_ON_HEAP) {
      coverage.shed(
          (fromMs, toMs) -> {
            byte[] stretch = writer().unsigned(fromMs).unsigned(toMs - fromMs).toBytes();
            shelf.put(keys.archived(container.id, resource, toMs), stretch);
            container.archivedUntilMs = Math.max(container.archivedUntilMs, toMs);
          });
    }
  }

  /** Deletes one list of containers that are wholly final, and tells whether there was one. */
  boolean expireSome(long finalBeforeMs, Predicate<byte[]> onHeap) {
    ShelfReader.Entry list = shelf.first(keys.expiring(0, 0), keys.expiring(finalBeforeMs, 0));
    if (list == null) {
      return false;
    }
    for (ByteReader ids = reader(list.value()); ids.hasMore(); ) {
      byte[] id = ids.sized();
      // One that has had events since is listed again when it next leaves the heap.
      Container container = onHeap.test(id) ? null : load(id);
      if (container != null && !container.isOpen() && container.lastTimeMs() < finalBeforeMs) {
        delete(container);
      }
    }
    stored.flush();
    shelf.delete(list.key());
    return true;
  }

  /** Deletes some of everything, and tells whether that was all. */
  boolean deleteSome() {
    return shelf.deleteRange(keys.all(), ShelfReader.after(keys.all()), KEYS_PER_STEP);
  }

  private void delete(Container container) {
    stored.put(container.id, null);
    if (container.archivedUntilMs > 0) {
      byte[] archive = keys.allArchived(container.id);
      shelf.deleteRange(archive, ShelfReader.after(archive), Integer.MAX_VALUE);
    }
  }

  private static ByteWriter writer() {
    return ByteWriter.versioned(ContainerKeys.FORMAT);
  }

  private static ByteReader reader(byte[] bytes) {
    return ByteReader.versioned(bytes, ContainerKeys.FORMAT);
  }
}
