package io.tenantmeter.accounting.bytes;

import java.util.Arrays;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A store on the heap that counts what is written to it. */
public final class MemoryStore implements SortedByteStore {
  private final NavigableMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);
  private long writtenBytes;
  private long scannedBytes;
  private long gets;
  private int largestValueBytes;

  @Override
  public byte[] get(byte[] key) {
    gets++;
    return entries.get(key);
  }

  @Override
  public void scan(byte[] from, byte[] to, Visitor visitor) {
    for (var entry : range(from, to).entrySet()) {
      scannedBytes += entry.getValue().length;
      if (!visitor.visit(entry.getKey(), entry.getValue())) {
        return;
      }
    }
  }

  @Override
  public Entry last(byte[] from, byte[] to) {
    var last = range(from, to).lastEntry();
    return last == null ? null : new Entry(last.getKey(), last.getValue());
  }

  @Override
  public void put(byte[] key, byte[] value) {
    entries.put(key, value);
    writtenBytes += key.length + value.length;
    largestValueBytes = Math.max(largestValueBytes, value.length);
  }

  @Override
  public void delete(byte[] key) {
    entries.remove(key);
  }

  public int size() {
    return entries.size();
  }

  public long scannedBytes() {
    return scannedBytes;
  }

  public long gets() {
    return gets;
  }

  public long writtenBytes() {
    return writtenBytes;
  }

  public int largestValueBytes() {
    return largestValueBytes;
  }

  private NavigableMap<byte[], byte[]> range(byte[] from, byte[] to) {
    return Arrays.compareUnsigned(from, to) >= 0
        ? Collections.emptyNavigableMap()
        : entries.subMap(from, true, to, false);
  }
}
