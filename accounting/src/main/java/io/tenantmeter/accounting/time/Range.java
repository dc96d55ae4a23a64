package io.tenantmeter.accounting.time;

/** Minutes from {@code from} up to, but not including, {@code to}. */
public record Range(long from, long to) {
  public static Range of(long minute) {
    return new Range(minute, minute + 1);
  }

  public boolean isEmpty() {
    return from >= to;
  }

  public long length() {
    return to - from;
  }

  public Range intersect(Range other) {
    return new Range(Math.max(from, other.from), Math.min(to, other.to));
  }
}
