package io.tenantmeter.accounting.lifecycle;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.deltas.Deltas;
import io.tenantmeter.accounting.model.Load;
import java.util.Arrays;

/**
 * The time for which one resource of one container has been measured, so that no millisecond counts
 * twice. Periods that abut merge, so a steady stream of samples stays one stretch.
 */
public final class Coverage {
  /** Takes a half-open stretch of time. */
  @FunctionalInterface
  public interface StretchConsumer {
    void accept(long fromMs, long toMs);
  }

  /** Starts and ends in turn, ascending. */
  private long[] boundsMs = new long[2];

  private int size;

  /** Of one stretch, or of none if that is empty. */
  static Coverage of(long fromMs, long toMs) {
    Coverage coverage = new Coverage();
    if (fromMs < toMs) {
      coverage.cover(fromMs, toMs);
    }
    return coverage;
  }

  /** Adds the part of a sample that is not yet covered, and tells whether there was any. */
  public boolean count(long fromMs, long toMs, Load.Use use, Deltas deltas) {
    boolean counted = false;
    long doneMs = fromMs;
    for (int i = firstTouching(fromMs); doneMs < toMs; i += 2) {
      long gapEndMs = i < size ? Math.min(boundsMs[i], toMs) : toMs;
      if (doneMs < gapEndMs) {
        deltas.addUse(doneMs, gapEndMs, use);
        counted = true;
      }
      doneMs = i < size ? Math.max(doneMs, boundsMs[i + 1]) : toMs;
    }
    if (counted) {
      cover(fromMs, toMs);
    }
    return counted;
  }

  /** Marks a stretch as covered without counting it. */
  public void cover(long fromMs, long toMs) {
    int first = firstTouching(fromMs);
    int past = first;
    while (past < size && boundsMs[past] <= toMs) {
      past += 2;
    }
    long startMs = past > first ? Math.min(fromMs, boundsMs[first]) : fromMs;
    long endMs = past > first ? Math.max(toMs, boundsMs[past - 1]) : toMs;
    int newSize = size - (past - first) + 2;
    if (newSize > boundsMs.length) {
      boundsMs = Arrays.copyOf(boundsMs, 2 * size);
    }
    System.arraycopy(boundsMs, past, boundsMs, first + 2, size - past);
    boundsMs[first] = startMs;
    boundsMs[first + 1] = endMs;
    size = newSize;
  }

  public int stretches() {
    return size / 2;
  }

  /** The start of the earliest stretch; 0 with none. */
  long startMs() {
    return size == 0 ? 0 : boundsMs[0];
  }

  /** The end of the latest stretch; 0 with none. */
  long endMs() {
    return size == 0 ? 0 : boundsMs[size - 1];
  }

  /** Hands over every stretch but the latest, oldest first, and forgets them. */
  public void shed(StretchConsumer archive) {
    for (int i = 0; i < size - 2; i += 2) {
      archive.accept(boundsMs[i], boundsMs[i + 1]);
    }
    if (size > 2) {
      boundsMs = Arrays.copyOfRange(boundsMs, size - 2, size);
      size = 2;
    }
  }

  void write(ByteWriter out) {
    out.unsigned(size);
    for (int i = 0; i < size; i++) {
      out.unsigned(boundsMs[i] - (i == 0 ? 0 : boundsMs[i - 1]));
    }
  }

  static Coverage read(ByteReader in) {
    Coverage coverage = new Coverage();
    coverage.size = in.count();
    coverage.boundsMs = new long[Math.max(2, coverage.size)];
    for (int i = 0; i < coverage.size; i++) {
      coverage.boundsMs[i] = in.unsigned() + (i == 0 ? 0 : coverage.boundsMs[i - 1]);
    }
    return coverage;
  }

  /** Where the first stretch starts that ends at or after a time. */
  private int firstTouching(long timeMs) {
    int found = Arrays.binarySearch(boundsMs, 0, size, timeMs);
    return (found >= 0 ? found : -found - 1) & ~1;
  }
}
