package io.tenantmeter.sources.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Splits a stream, which may still be growing, into lines of bounded length. */
public final class Lines implements Closeable {
  /** The rest of a longer line is dropped, so that no input can fill the heap. */
  private static final int MAX_LINE_BYTES = 1 << 20;

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final InputStream in;
  private byte[] buffer = new byte[1 << 15];
  private int start;
  private int scanned;
  private int end;
  private long bytesRead;

  public Lines(InputStream in) {
    this.in = in;
  }

  /** The next line that has its line break, or null if there is none yet. */
  public @Nullable String nextWhole() throws IOException {
    do {
      int at = indexOfBreak(buffer, scanned, end);
      if (at >= 0) {
        return take(at, at + 1);
      }
      scanned = end;
    } while (fill());
    return null;
  }

  /** The next line of a finished stream, whose last line may lack a break; null at its end. */
  public @Nullable String next() throws IOException {
    String line = nextWhole();
    return line != null || start == end ? line : take(end, end);
  }

  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Eight bytes at a time: this search is most of the cost of a line that is skipped. */
  private static int indexOfBreak(byte[] bytes, int from, int limit) {
    int at = from;
    for (; at + Long.BYTES <= limit; at += Long.BYTES) {
      long zeroAtBreak = (long) WORDS.get(bytes, at) ^ (EACH_BYTE * '\n');
      long found = (zeroAtBreak - EACH_BYTE) & ~zeroAtBreak & (EACH_BYTE << 7);
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    for (; at < limit; at++) {
      if (bytes[at] == '\n') {
        return at;
      }
    }
    return -1;
  }

  private String take(int lineEnd, int nextStart) {
    int textEnd = lineEnd > start && buffer[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
    String line = new String(buffer, start, Math.min(textEnd - start, MAX_LINE_BYTES), UTF_8);
    start = nextStart;
    scanned = nextStart;
    return line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
  }

  private boolean fill() throws IOException {
    int kept = Math.min(end - start, MAX_LINE_BYTES);
    byte[] target = kept > buffer.length / 2 ? new byte[buffer.length * 2] : buffer;
    System.arraycopy(buffer, start, target, 0, kept);
    buffer = target;
    start = 0;
    scanned = kept;
    end = kept;
    int count = in.read(buffer, end, buffer.length - end);
    if (count < 0) {
      return false;
    }
    end += count;
    bytesRead += count;
    return true;
  }
}
