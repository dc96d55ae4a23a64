package io.tenantmeter.accounting.offline;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.SeededHash;
import io.tenantmeter.accounting.containers.Container;
import io.tenantmeter.accounting.containers.ContainerTable;
import io.tenantmeter.accounting.model.OwnerCodec;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every container of a file. One that has ended, or has had no event for a whole batch, is one byte
 * array of its id and its state, in an open-addressed table. In a HashMap, or as objects, they
 * would take two or three times the heap.
 */
final class PackedContainers implements ContainerTable {
  private final OwnerCodec owners;
  private final ByteWriter scratch = new ByteWriter();

  /** Those that the current batch or the one before has changed. */
  private final Map<String, Container> recent = new HashMap<>();

  private byte[][] packed = new byte[1024][];
  private int[] hashes = new int[packed.length];
  private int size;

  PackedContainers(OwnerCodec owners) {
    this.owners = owners;
  }

  @Override
  public @Nullable Container find(String id) {
    Container held = recent.get(id);
    byte[] bytes = held == null ? packed[slot(id, SeededHash.of(id))] : null;
    if (bytes == null) {
      return held;
    }
    ByteReader in = new ByteReader(bytes);
    return Container.read(in.text(), in, owners);
  }

  @Override
  public void hold(Container container) {
    recent.put(container.id(), container);
  }

  /** Packs those that are unlikely to have another event. Just before a batch is finished. */
  void packIdle() {
    for (Iterator<Container> each = recent.values().iterator(); each.hasNext(); ) {
      Container container = each.next();
      if (container.isIdle()) {
        pack(container);
        each.remove();
      }
    }
  }

  private void pack(Container container) {
    scratch.clear();
    container.write(scratch.text(container.id()), owners);
    int hash = SeededHash.of(container.id());
    int slot = slot(container.id(), hash);
    size += packed[slot] == null ? 1 : 0;
    packed[slot] = scratch.toBytes();
    hashes[slot] = hash;
    if (size > packed.length / 4 * 3) {
      grow();
    }
  }

  /** Where the container is, or else the free slot where it would go. */
  private int slot(String id, int hash) {
    int slot = hash & (packed.length - 1);
    while (packed[slot] != null
        && (hashes[slot] != hash || !new ByteReader(packed[slot]).text().equals(id))) {
      slot = (slot + 1) & (packed.length - 1);
    }
    return slot;
  }

  private void grow() {
    byte[][] oldPacked = packed;
    int[] oldHashes = hashes;
    packed = new byte[2 * oldPacked.length][];
    hashes = new int[packed.length];
    for (int old = 0; old < oldPacked.length; old++) {
      if (oldPacked[old] != null) {
        int slot = oldHashes[old] & (packed.length - 1);
        while (packed[slot] != null) {
          slot = (slot + 1) & (packed.length - 1);
        }
        packed[slot] = oldPacked[old];
        hashes[slot] = oldHashes[old];
      }
    }
  }
}
