package io.tenantmeter.accounting.sums;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Sums of products, each carried in two doubles (about 106 bits). MB times milliseconds overflows a
 * long in a year of a large cluster, and one double would round differently for each way of cutting
 * time into windows; these give the same value whatever the cuts.
 */
final class WideSums {
  /** Splits a double into two halves whose products are exact (Dekker). */
  private static final double SPLITTER = 0x1p27 + 1;

  private final double[] high;

  /** What {@code high} misses. Most rows are whole numbers, and never need it. */
  private double @Nullable [] low;

  WideSums(int slots) {
    high = new double[slots];
  }

  double get(int slot) {
    return high[slot];
  }

  void set(int slot, double value) {
    store(slot, value, 0);
  }

  /** The value is not negative, and {@code times} is a whole number. */
  void add(int slot, double value, double times) {
    double product = value * times;
    double before = high[slot];
    double sum = before + product;
    // Whole numbers add and multiply exactly while they are small, as most are.
    if (sum < 0x1p53 && isWhole(value) && isWhole(before) && low(slot) == 0) {
      high[slot] = sum;
    } else {
      accumulate(slot, product, times == 1 ? 0 : productError(value, times, product));
    }
  }

  void add(int slot, WideSums other, double times) {
    add(slot, other.high[slot], times);
    double remainder = other.low(slot);
    if (remainder != 0) {
      accumulate(slot, remainder * times, 0);
    }
  }

  boolean hasRemainder(int slot) {
    return low(slot) != 0;
  }

  void write(ByteWriter out, int slot) {
    out.number(high[slot]);
    if (hasRemainder(slot)) {
      out.number(low(slot));
    }
  }

  void read(ByteReader in, int slot, boolean hasRemainder) {
    store(slot, in.number(), hasRemainder ? in.number() : 0);
  }

  private void accumulate(int slot, double value, double error) {
    double before = high[slot];
    double sum = before + value;
    double added = sum - before;
    double lost = (before - (sum - added)) + (value - added) + error + low(slot);
    double rounded = sum + lost;
    store(slot, rounded, lost - (rounded - sum));
  }

  private double low(int slot) {
    return low == null ? 0 : low[slot];
  }

  private void store(int slot, double value, double remainder) {
    high[slot] = value;
    if (low == null && remainder != 0) {
      low = new double[high.length];
    }
    if (low != null) {
      low[slot] = remainder;
    }
  }

  private static boolean isWhole(double value) {
    return value == (double) (long) value;
  }

  private static double productError(double a, double b, double product) {
    double aHigh = highHalf(a);
    double bHigh = highHalf(b);
    double aLow = a - aHigh;
    double bLow = b - bHigh;
    return ((aHigh * bHigh - product) + aHigh * bLow + aLow * bHigh) + aLow * bLow;
  }

  private static double highHalf(double value) {
    double scaled = SPLITTER * value;
    return scaled - (scaled - value);
  }
}
