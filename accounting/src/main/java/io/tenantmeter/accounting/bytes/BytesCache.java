package io.tenantmeter.accounting.bytes;

import org.jspecify.annotations.Nullable;

/** What was made from some bytes, for as long as there is room: when full, it starts anew. */
public final class BytesCache<V> {
  private final long maxBytes;
  private BytesTable<V> table = new BytesTable<>();
  private long keyBytes;

  /** The bound is on the keys, as each value is about as large as its key. */
  public BytesCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  public @Nullable V get(byte[] bytes, int from, int to) {
    return table.get(bytes, from, to);
  }

  /** Keeps the key's own array. */
  public void put(byte[] key, V value) {
    if (keyBytes > maxBytes) {
      table = new BytesTable<>();
      keyBytes = 0;
    }
    // Short keys must not let in more entries than the heap has room for.
    keyBytes += Math.max(64, key.length);
    table.put(key, value);
  }
}
