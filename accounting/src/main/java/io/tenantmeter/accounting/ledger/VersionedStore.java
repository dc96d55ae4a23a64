package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.SortedByteStore;

/**
 * Puts the format version and a write version before each value, and splits a value that is too
 * large for one changelog record into parts.
 */
final class VersionedStore extends VersionedReader implements SortedByteStore {
  private static final int PART_BYTES = 900 * 1024;

  private final SortedByteStore raw;
  private long writeVersion;
  private long serial;

  VersionedStore(SortedByteStore raw) {
    super(raw);
    this.raw = raw;
  }

  /** Sets the version of the writes that follow. It must only grow. */
  void setWriteVersion(long newVersion) {
    writeVersion = newVersion;
    serial = 0;
  }

  @Override
  public void put(byte[] key, byte[] value) {
    deleteParts(key);
    ByteWriter out = ByteWriter.versioned(FORMAT).unsigned(writeVersion);
    if (value.length <= PART_BYTES) {
      raw.put(key, out.unsigned(0).toBytesWith(value));
      return;
    }
    int parts = (value.length - 1) / PART_BYTES + 1;
    serial++;
    for (int part = 0; part < parts; part++) {
      int start = part * PART_BYTES;
      ByteWriter bytes = ByteWriter.versioned(FORMAT);
      bytes.raw(value, start, Math.min(PART_BYTES, value.length - start));
      raw.put(partKey(writeVersion, serial, part), bytes.toBytes());
    }
    byte[] header = out.unsigned(parts).unsigned(serial).toBytes();
    raw.put(key, header);
    raw.put(splitKey(key), header);
  }

  @Override
  public void delete(byte[] key) {
    deleteParts(key);
    raw.delete(key);
  }

  /** A copy of a split value's header has a key of its own, as a miss is cheaper than a read. */
  private static byte[] splitKey(byte[] key) {
    return new ByteWriter(key.length + 1).oneByte('S').raw(key).toBytes();
  }

  private void deleteParts(byte[] key) {
    byte[] header = raw.get(splitKey(key));
    if (header == null) {
      return;
    }
    ByteReader in = ByteReader.versioned(header, FORMAT);
    long oldVersion = in.unsigned();
    int parts = in.count();
    long oldSerial = in.unsigned();
    for (int part = 0; part < parts; part++) {
      raw.delete(partKey(oldVersion, oldSerial, part));
    }
    raw.delete(splitKey(key));
  }
}
