package io.tenantmeter.accounting.bytes;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The reading half of a store of bytes, sorted by key as unsigned bytes. */
public interface ShelfReader {
  /** Takes entries until it answers false. It must not change the store. */
  @FunctionalInterface
  interface Visitor {
    boolean visit(byte[] key, byte[] value);
  }

  byte @Nullable [] get(byte[] key);

  /** Visits keys from {@code from} up to, but not including, {@code to}. */
  void scan(byte[] from, byte[] to, Visitor visitor);

  /** The value of the last key from {@code from} up to, but not including, {@code to}. */
  byte @Nullable [] last(byte[] from, byte[] to);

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
