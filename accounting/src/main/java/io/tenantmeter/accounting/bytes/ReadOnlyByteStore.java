package io.tenantmeter.accounting.bytes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reading half of a store of bytes, sorted by key as unsigned bytes. */
public interface ReadOnlyByteStore {
  /** Takes entries until it answers false. It must not change the store. */
  @FunctionalInterface
  interface Visitor {
    boolean visit(byte[] key, byte[] value);
  }

  /** A key and its value. */
  @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
  record Entry(byte[] key, byte[] value) {}

  byte @Nullable [] get(byte[] key);

  /** Visits keys from {@code from} up to, but not including, {@code to}. */
  void scan(byte[] from, byte[] to, Visitor visitor);

  /** The last entry from {@code from} up to, but not including, {@code to}. */
  @Nullable Entry last(byte[] from, byte[] to);

  /** The first entry from {@code from} up to, but not including, {@code to}. */
  default @Nullable Entry first(byte[] from, byte[] to) {
    List<Entry> found = new ArrayList<>(1);
    scan(from, to, (key, value) -> !found.add(new Entry(key, value)));
    return found.isEmpty() ? null : found.get(0);
  }

  default @Nullable Entry firstUnder(byte[] prefix) {
    return first(prefix, after(prefix));
  }

  /** The value under a key, or else under the last key before it, down to {@code from}. */
  default byte @Nullable [] inForce(byte[] from, byte[] key) {
    byte[] value = get(key);
    Entry earlier = value == null ? last(from, key) : null;
    return earlier == null ? value : earlier.value();
  }

  default void scanPrefix(byte[] prefix, Visitor visitor) {
    scan(prefix, after(prefix), visitor);
  }

  /** The first key above all that start with a prefix. */
  static byte[] after(byte[] prefix) {
    int length = prefix.length;
    while (prefix[length - 1] == (byte) 0xFF) {
      length--;
    }
    byte[] next = Arrays.copyOf(prefix, length);
    next[length - 1]++;
    return next;
  }
}
