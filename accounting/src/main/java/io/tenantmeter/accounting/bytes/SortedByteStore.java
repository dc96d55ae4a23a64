package io.tenantmeter.accounting.bytes;

import java.util.ArrayList;
import java.util.List;

/** A sorted store of bytes: a state store in a server, a map in tests. */
public interface SortedByteStore extends ReadOnlyByteStore {
  void put(byte[] key, byte[] value);

  void delete(byte[] key);

  /** Deletes up to {@code limit} keys of a half-open range, and tells whether that was all. */
  default boolean deleteRange(byte[] from, byte[] to, int limit) {
    List<byte[]> keys = new ArrayList<>();
    scan(from, to, (key, value) -> keys.add(key) && keys.size() < limit);
    keys.forEach(this::delete);
    return keys.size() < limit;
  }
}
