package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.Shelf;

/**
 * Puts the format version and a stamp before each value, and splits a value that is too large for
 * one changelog record into parts.
 */
final class StampedShelf extends StampedReader implements Shelf {
  private static final int PART_BYTES = 900 * 1024;

  private final Shelf store;
  private long stamp;
  private long serial;

  StampedShelf(Shelf store) {
    super(store);
    this.store = store;
  }

  /** Sets the stamp of the writes that follow. It must only grow. */
  void stamp(long newStamp) {
    stamp = newStamp;
    serial = 0;
  }

  @Override
  public void put(byte[] key, byte[] value) {
    deleteParts(key);
    ByteWriter out = ByteWriter.versioned(FORMAT).unsigned(stamp);
    if (value.length <= PART_BYTES) {
      store.put(key, out.unsigned(0).toBytesWith(value));
      return;
    }
    int parts = (value.length - 1) / PART_BYTES + 1;
    serial++;
    for (int part = 0; part < parts; part++) {
      int start = part * PART_BYTES;
      ByteWriter bytes = ByteWriter.versioned(FORMAT);
      bytes.raw(value, start, Math.min(PART_BYTES, value.length - start));
      store.put(partKey(stamp, serial, part), bytes.toBytes());
    }
    byte[] header = out.unsigned(parts).unsigned(serial).toBytes();
    store.put(key, header);
    store.put(splitKey(key), header);
  }

  @Override
  public void delete(byte[] key) {
    deleteParts(key);
    store.delete(key);
  }

  /** A copy of a split value's header has a key of its own, as a miss is cheaper than a read. */
  private static byte[] splitKey(byte[] key) {
    return new ByteWriter(key.length + 1).oneByte('S').raw(key).toBytes();
  }

  private void deleteParts(byte[] key) {
    byte[] header = store.get(splitKey(key));
    if (header == null) {
      return;
    }
    ByteReader in = ByteReader.versioned(header, FORMAT);
    long oldStamp = in.unsigned();
    int parts = in.count();
    long oldSerial = in.unsigned();
    for (int part = 0; part < parts; part++) {
      store.delete(partKey(oldStamp, oldSerial, part));
    }
    store.delete(splitKey(key));
  }
}
