package io.tenantmeter.topology.containers;

import io.tenantmeter.schemas.avro.EventType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Where the fields lie in a value of this build's own ContainerEvent schema. It reads the numbers,
 * and leaves the text as it is. One object reads one value after another.
 */
final class AvroFields {
  private static final VarHandle DOUBLES =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);
  private static final List<EventType> TYPES = List.of(EventType.values());

  /** Thrown for a value that is broken, or written in a way that only Avro's reader knows. */
  private static final class Unusual extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unusual() {
      super(null, null, false, false);
    }
  }

  byte[] bytes = {};

  /** Of the value. */
  int end;

  EventType type = EventType.HEARTBEAT;
  long timeMs;

  /** The field of the cluster, whole. */
  int clusterFrom;

  int clusterTo;

  /** The id's text; empty if there is none. */
  int idFrom;

  int idTo;

  /** The fields from queue to otherResources start at {@code idTo}, and end here. */
  int claimTo;

  /** 0 if absent. */
  long periodMs;

  boolean hasUsedVcores;
  double usedVcores;
  boolean hasUsedMemory;
  double usedMemoryMb;

  /** Whether any field follows the allocation. */
  boolean hasMore;

  boolean hasReason;

  private int at;

  /** Tells whether the body in the given range could be read to its very end, and no further. */
  boolean read(byte[] values, int from, int to) {
    bytes = values;
    at = from;
    end = to;
    try {
      readFields();
      return at == end;
    } catch (Unusual | IndexOutOfBoundsException e) {
      return false;
    }
  }

  private void readFields() {
    type = TYPES.get(length());
    timeMs = number();
    clusterFrom = at;
    skipText();
    clusterTo = at;
    int idLength = present() ? length() : 0;
    idFrom = at;
    at += idLength;
    idTo = at;
    skipClaim();
    claimTo = at;
    boolean hasPeriod = present();
    periodMs = hasPeriod ? number() : 0;
    hasUsedVcores = present();
    usedVcores = hasUsedVcores ? decimal() : 0;
    hasUsedMemory = present();
    usedMemoryMb = hasUsedMemory ? decimal() : 0;
    hasReason = skipText();
    hasMore = hasPeriod || hasUsedVcores || hasUsedMemory || hasReason;
  }

  private void skipClaim() {
    skipText();
    skipText();
    skipText();
    if (present()) {
      at += Double.BYTES;
    }
    if (present()) {
      number();
    }
    if (present()) {
      skipAmounts();
    }
  }

  private void skipAmounts() {
    for (int left = length(); left > 0; left = left > 1 ? left - 1 : length()) {
      int nameLength = length();
      at += nameLength;
      number();
    }
  }

  private boolean skipText() {
    boolean present = present();
    if (present) {
      int length = length();
      at += length;
    }
    return present;
  }

  /** Reads which branch of a union with null follows. */
  private boolean present() {
    byte branch = bytes[at++];
    if ((branch & ~2) != 0) {
      throw new Unusual();
    }
    return branch != 0;
  }

  private int length() {
    // Nearly always one byte: below 64, and not negative.
    if ((bytes[at] & 0x81) == 0) {
      return bytes[at++] >> 1;
    }
    long length = number();
    if (length < 0 || length > bytes.length) {
      throw new Unusual();
    }
    return (int) length;
  }

  private long number() {
    long zigzag = 0;
    int position = at;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[position++];
      zigzag |= (next & 0x7FL) << shift;
      if (next >= 0) {
        at = position;
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw new Unusual();
  }

  private double decimal() {
    at += Double.BYTES;
    return (double) DOUBLES.get(bytes, at - Double.BYTES);
  }
}
