package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.bytes.ShelfReader;

/**
 * What the first stage has been told about a cluster.
 *
 * @param finalBeforeMs 0 while nothing is final
 * @param deletedGenerations how many earlier generations are gone from the store
 */
record StoredHorizon(String cluster, long generation, long finalBeforeMs, long deletedGenerations) {
  static StoredHorizon read(ShelfReader shelf, String cluster) {
    byte[] bytes = shelf.get(ContainerKeys.horizon(cluster));
    return bytes == null ? new StoredHorizon(cluster, 0, 0, 0) : read(bytes);
  }

  static StoredHorizon read(byte[] bytes) {
    ByteReader in = ByteReader.versioned(bytes, ContainerKeys.FORMAT);
    return new StoredHorizon(in.text(), in.unsigned(), in.unsigned(), in.unsigned());
  }

  void write(Shelf shelf) {
    ByteWriter out = ByteWriter.versioned(ContainerKeys.FORMAT).text(cluster);
    out.unsigned(generation).unsigned(finalBeforeMs).unsigned(deletedGenerations);
    shelf.put(ContainerKeys.horizon(cluster), out.toBytes());
  }
}
