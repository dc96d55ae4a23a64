package io.tenantmeter.accounting.containers;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
import io.tenantmeter.accounting.bytes.SortedByteStore;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stores containers whose ids differ only in two last digits under one key. They are mostly one
 * application's, which leave the heap together, and a write costs far more than its bytes do. The
 * group last asked for stays at hand, and is written when another is needed or at {@link #flush}.
 */
final class IdGroups {
  private static final int MEMBERS = 100;

  /** A larger container has a key of its own, so that a group fits in a changelog record. */
  private static final int MAX_MEMBER_BYTES = 4096;

  private static final byte[] UNDER_OWN_KEY = {};

  private final SortedByteStore store;
  private final ContainerKeys keys;
  private final byte[] @Nullable [] members = new byte[MEMBERS][];
  private byte[] groupKey = {};
  private boolean changed;

  /**
   * No stored group has a greater key; null until first needed. A read that misses costs RocksDB
   * more than all else about a container, and ids that count upwards, as YARN's do, seldom need
   * one.
   */
  private byte @Nullable [] greatestKey;

  IdGroups(SortedByteStore store, ContainerKeys keys) {
    this.store = store;
    this.keys = keys;
  }

  static boolean hasGroup(String id) {
    return id.length() >= 2
        && isDigit(id.charAt(id.length() - 2))
        && isDigit(id.charAt(id.length() - 1));
  }

  /** What the ids of a group share. */
  static String sharedStart(String id) {
    return id.substring(0, id.length() - 2);
  }

  byte @Nullable [] get(String id) {
    byte[] member = hasGroup(id) ? members[turnTo(id)] : UNDER_OWN_KEY;
    return isUnderOwnKey(member) ? store.get(keys.container(id)) : member;
  }

  /** The value starts with its format version. Null deletes it. */
  void put(String id, byte @Nullable [] value) {
    if (!hasGroup(id)) {
      putUnderOwnKey(id, value);
      return;
    }
    int member = turnTo(id);
    boolean large = value != null && value.length > MAX_MEMBER_BYTES;
    if (large || isUnderOwnKey(members[member])) {
      putUnderOwnKey(id, large ? value : null);
    }
    members[member] = large ? UNDER_OWN_KEY : value;
    changed = true;
  }

  void flush() {
    if (!changed) {
      return;
    }
    changed = false;
    ByteWriter out = new ByteWriter(2048).oneByte(ContainerKeys.FORMAT);
    for (int member = 0; member < MEMBERS; member++) {
      byte[] value = members[member];
      if (value != null) {
        out.oneByte(member).sized(value);
      }
    }
    if (out.size() == 1) {
      store.delete(groupKey);
    } else {
      greatestKey = isPastStored(groupKey) ? groupKey : greatestKey;
      store.put(groupKey, out.toBytes());
    }
  }

  /** Has a container's group at hand, and gives its place there. */
  private int turnTo(String id) {
    byte[] key = keys.group(sharedStart(id));
    if (!Arrays.equals(key, groupKey)) {
      flush();
      byte[] stored = isPastStored(key) ? null : store.get(key);
      Arrays.fill(members, null);
      if (stored != null) {
        ByteReader in = ByteReader.versioned(stored, ContainerKeys.FORMAT);
        while (in.hasMore()) {
          members[in.oneByte()] = in.sized();
        }
      }
      groupKey = key;
    }
    return 10 * (id.charAt(id.length() - 2) - '0') + (id.charAt(id.length() - 1) - '0');
  }

  private void putUnderOwnKey(String id, byte @Nullable [] value) {
    if (value == null) {
      store.delete(keys.container(id));
    } else {
      store.put(keys.container(id), value);
    }
  }

  private boolean isPastStored(byte[] key) {
    if (greatestKey == null) {
      byte[] prefix = keys.allGroups();
      ReadOnlyByteStore.Entry last = store.last(prefix, ReadOnlyByteStore.after(prefix));
      greatestKey = last == null ? prefix : last.key();
    }
    return Arrays.compareUnsigned(key, greatestKey) > 0;
  }

  private static boolean isUnderOwnKey(byte @Nullable [] member) {
    return member != null && member.length == 0;
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }
}
