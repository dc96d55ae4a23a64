package io.tenantmeter.accounting.bytes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A map from bytes that is asked with a part of a larger array, so that looking up a name in a
 * record neither copies nor decodes it.
 */
public final class BytesTable<V> {
  private static final int FIRST_SLOTS = 16;

  // Side by side and not as entries, so that a key and its value come from memory at the same time.
  private int[] hashes = new int[FIRST_SLOTS];
  private byte[][] keys = new byte[FIRST_SLOTS][];
  private @Nullable Object[] values = new Object[FIRST_SLOTS];
  private int size;

  public @Nullable V get(byte[] key) {
    return get(key, 0, key.length);
  }

  public @Nullable V get(byte[] bytes, int from, int to) {
    return value(slot(hash(bytes, from, to), bytes, from, to));
  }

  /**
   * The likely value of each key, by its hash alone. Lookups wait for memory one after the other;
   * here the waits overlap.
   */
  public List<@Nullable V> guess(Slices wanted) {
    int[] wantedHashes = new int[wanted.size()];
    for (int i = 0; i < wantedHashes.length; i++) {
      wantedHashes[i] = hash(wanted.bytes(), wanted.from(i), wanted.to(i));
    }
    int mask = hashes.length - 1;
    List<@Nullable V> likely = new ArrayList<>(wantedHashes.length);
    for (int hash : wantedHashes) {
      int slot = hash & mask;
      while (hashes[slot] != 0 && hashes[slot] != hash) {
        slot = (slot + 1) & mask;
      }
      likely.add(value(slot));
    }
    return likely;
  }

  /** Keeps the key's own array, and gives the value that it replaces. */
  public @Nullable V put(byte[] key, V value) {
    if (size >= hashes.length / 2) {
      grow();
    }
    int hash = hash(key, 0, key.length);
    int slot = slot(hash, key, 0, key.length);
    V replaced = value(slot);
    size += replaced == null ? 1 : 0;
    set(slot, hash, key, value);
    return replaced;
  }

  /** Gives the value that it removes. */
  public @Nullable V remove(byte[] key) {
    int hole = slot(hash(key, 0, key.length), key, 0, key.length);
    V removed = value(hole);
    if (removed == null) {
      return null;
    }
    size--;
    int mask = hashes.length - 1;
    for (int next = (hole + 1) & mask; hashes[next] != 0; next = (next + 1) & mask) {
      // A key whose search passes over the hole would no longer be found, so it fills it.
      if (((next - hashes[next]) & mask) >= ((next - hole) & mask)) {
        set(hole, hashes[next], keys[next], values[next]);
        hole = next;
      }
    }
    set(hole, 0, null, null);
    return removed;
  }

  /** In no order. */
  public void forEach(BiConsumer<byte[], V> action) {
    for (int slot = 0; slot < hashes.length; slot++) {
      V value = value(slot);
      if (value != null) {
        action.accept(keys[slot], value);
      }
    }
  }

  /** Where the key is, or else the free slot where it would go. */
  private int slot(int hash, byte[] bytes, int from, int to) {
    int mask = hashes.length - 1;
    int slot = hash & mask;
    while (hashes[slot] != 0
        && (hashes[slot] != hash
            || !Arrays.equals(keys[slot], 0, keys[slot].length, bytes, from, to))) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  @SuppressWarnings("unchecked") // Only put fills the array.
  private @Nullable V value(int slot) {
    return (V) values[slot];
  }

  private void set(int slot, int hash, byte @Nullable [] key, @Nullable Object value) {
    hashes[slot] = hash;
    keys[slot] = key;
    values[slot] = value;
  }

  private void grow() {
    int[] oldHashes = hashes;
    byte[][] oldKeys = keys;
    @Nullable Object[] oldValues = values;
    hashes = new int[2 * oldHashes.length];
    keys = new byte[hashes.length][];
    values = new Object[hashes.length];
    int mask = hashes.length - 1;
    for (int old = 0; old < oldHashes.length; old++) {
      if (oldHashes[old] != 0) {
        int slot = oldHashes[old] & mask;
        while (hashes[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        set(slot, oldHashes[old], oldKeys[old], oldValues[old]);
      }
    }
  }

  /** Never 0, which marks a free slot. */
  private static int hash(byte[] bytes, int from, int to) {
    return SeededHash.of(bytes, from, to) | Integer.MIN_VALUE;
  }
}
