package io.tenantmeter.accounting.bytes;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Some arrays, end to end in one. An absent one takes an empty range. */
public final class Slices {
  private final byte[] bytes;
  private final int[] bounds;
  private @Nullable BitSet absent;

  /** A lone array is kept as it is, with no copy. */
  public Slices(byte[] @Nullable [] arrays) {
    bounds = new int[arrays.length + 1];
    for (int i = 0; i < arrays.length; i++) {
      byte[] array = arrays[i];
      bounds[i + 1] = bounds[i] + (array == null ? 0 : array.length);
      if (array == null) {
        absent = absent == null ? new BitSet() : absent;
        absent.set(i);
      }
    }
    bytes = arrays.length == 1 && arrays[0] != null ? arrays[0] : join(arrays, bounds);
  }

  public int size() {
    return bounds.length - 1;
  }

  /** Not to be changed. */
  public byte[] bytes() {
    return bytes;
  }

  public int from(int index) {
    return bounds[index];
  }

  public int to(int index) {
    return bounds[index + 1];
  }

  /** As it was given. */
  public byte @Nullable [] get(int index) {
    if (absent != null && absent.get(index)) {
      return null;
    }
    return size() == 1 ? bytes : Arrays.copyOfRange(bytes, from(index), to(index));
  }

  private static byte[] join(byte[] @Nullable [] arrays, int[] bounds) {
    byte[] all = new byte[bounds[arrays.length]];
    for (int i = 0; i < arrays.length; i++) {
      byte[] array = arrays[i];
      if (array != null) {
        System.arraycopy(array, 0, all, bounds[i], array.length);
      }
    }
    return all;
  }
}
