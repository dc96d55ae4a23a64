package io.tenantmeter.accounting.offline;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.SeededHash;
import io.tenantmeter.accounting.lifecycle.Coverage;
import io.tenantmeter.accounting.lifecycle.Lifecycle;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.lifecycle.LifecycleEventCodec;
import io.tenantmeter.accounting.model.OwnerCodec;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Every container of a file: an open-addressed table with one byte array each, holding the id and
 * then the lifecycle events. As objects in a HashMap they would take three times the memory.
 */
final class PackedContainers {
  private final OwnerCodec owners;
  private final ByteWriter scratch = new ByteWriter();
  private byte[][] packed = new byte[1024][];
  private int[] hashes = new int[packed.length];
  private Coverage[][] coverages = new Coverage[packed.length][];
  private int size;

  PackedContainers(OwnerCodec owners) {
    this.owners = owners;
  }

  void add(String id, LifecycleEvent event) {
    int slot = slot(id);
    scratch.clear();
    LifecycleEventCodec.write(scratch.raw(packed[slot]), event, owners);
    packed[slot] = scratch.toBytes();
  }

  /** A container's coverage, by the resource's index. */
  Coverage[] coverage(String id) {
    int slot = slot(id);
    if (coverages[slot] == null) {
      coverages[slot] = new Coverage[] {new Coverage(), new Coverage()};
    }
    return coverages[slot];
  }

  /**
   * Hands over each container's lifecycle, freeing memory as it goes. Nothing can be added after.
   */
  void drain(Consumer<Lifecycle> lives) {
    coverages = new Coverage[0][];
    hashes = new int[0];
    for (int slot = 0; slot < packed.length; slot++) {
      if (packed[slot] != null) {
        ByteReader in = new ByteReader(packed[slot]);
        packed[slot] = null;
        in.slice();
        Lifecycle lifecycle = Lifecycle.NONE;
        while (in.hasMore()) {
          lifecycle = lifecycle.with(LifecycleEventCodec.read(in, owners));
        }
        lives.accept(lifecycle);
      }
    }
    packed = new byte[0][];
  }

  private int slot(String id) {
    if (size > packed.length / 4 * 3) {
      grow();
    }
    scratch.clear();
    byte[] key = scratch.text(id).toBytes();
    int hash = SeededHash.of(key, 0, key.length);
    int slot = hash & (packed.length - 1);
    for (; packed[slot] != null; slot = (slot + 1) & (packed.length - 1)) {
      if (hashes[slot] == hash && startsWith(packed[slot], key)) {
        return slot;
      }
    }
    packed[slot] = key;
    hashes[slot] = hash;
    size++;
    return slot;
  }

  private void grow() {
    byte[][] oldPacked = packed;
    int[] oldHashes = hashes;
    Coverage[][] oldCoverages = coverages;
    packed = new byte[2 * oldPacked.length][];
    hashes = new int[packed.length];
    coverages = new Coverage[packed.length][];
    for (int old = 0; old < oldPacked.length; old++) {
      if (oldPacked[old] != null) {
        int slot = oldHashes[old] & (packed.length - 1);
        while (packed[slot] != null) {
          slot = (slot + 1) & (packed.length - 1);
        }
        packed[slot] = oldPacked[old];
        hashes[slot] = oldHashes[old];
        coverages[slot] = oldCoverages[old];
      }
    }
  }

  private static boolean startsWith(byte[] bytes, byte[] prefix) {
    return bytes.length >= prefix.length
        && Arrays.equals(bytes, 0, prefix.length, prefix, 0, prefix.length);
  }
}
