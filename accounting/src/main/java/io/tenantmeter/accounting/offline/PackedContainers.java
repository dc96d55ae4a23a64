package io.tenantmeter.accounting.offline;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.SeededHash;
import io.tenantmeter.accounting.containers.Container;
import io.tenantmeter.accounting.containers.ContainerTable;
import io.tenantmeter.accounting.model.OwnerCodec;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every container of a file. Between batches each is one byte array, of its id and then its state,
 * in an open-addressed table: a HashMap's entries and keys would take as much heap again.
 */
final class PackedContainers implements ContainerTable {
  private final OwnerCodec owners;
  private final Map<String, Container> inBatch = new HashMap<>();
  private final ByteWriter scratch = new ByteWriter();
  private byte[][] packed = new byte[1024][];
  private int size;

  PackedContainers(OwnerCodec owners) {
    this.owners = owners;
  }

  @Override
  public @Nullable Container find(String id) {
    Container held = inBatch.get(id);
    byte[] bytes = held == null ? packed[slot(id)] : null;
    if (bytes == null) {
      return held;
    }
    ByteReader in = new ByteReader(bytes);
    return Container.read(in.text(), in, owners);
  }

  @Override
  public void hold(Container container) {
    inBatch.put(container.id(), container);
  }

  /** Takes a container back at the end of its batch. */
  void pack(Container container) {
    inBatch.remove(container.id());
    scratch.clear();
    container.write(scratch.text(container.id()), owners);
    int slot = slot(container.id());
    size += packed[slot] == null ? 1 : 0;
    packed[slot] = scratch.toBytes();
    if (size > packed.length / 2) {
      grow();
    }
  }

  /** Where the container is, or else the free slot where it would go. */
  private int slot(String id) {
    int mask = packed.length - 1;
    int slot = SeededHash.of(id) & mask;
    while (packed[slot] != null && !id(packed[slot]).equals(id)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    byte[][] old = packed;
    packed = new byte[2 * old.length][];
    for (byte[] bytes : old) {
      if (bytes != null) {
        packed[slot(id(bytes))] = bytes;
      }
    }
  }

  private static String id(byte[] bytes) {
    return new ByteReader(bytes).text();
  }
}
