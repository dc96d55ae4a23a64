package io.tenantmeter.accounting.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Hashes for tables that slow to a crawl when keys collide. They differ from one process to the
 * next, so whoever chooses the keys cannot bring that about. Never to be stored.
 */
public final class SeededHash {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private SeededHash() {}

  public static int of(byte[] bytes) {
    return of(bytes, 0, bytes.length);
  }

  public static int of(byte[] bytes, int from, int to) {
    long hash = SEED + to - from;
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      hash = mix(hash ^ (long) WORDS.get(bytes, at));
    }
    long rest = 0;
    for (; at < to; at++) {
      rest = (rest << 8) | (bytes[at] & 0xFF);
    }
    return (int) mix(hash ^ rest);
  }

  public static int of(String text) {
    return of(text.getBytes(UTF_8));
  }

  private static long mix(long value) {
    long odd = 0x9E3779B97F4A7C15L;
    return (value * odd) ^ Math.multiplyHigh(value, odd);
  }
}
