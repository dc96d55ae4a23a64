package io.tenantmeter.accounting.time;

/** From the earliest to the latest of some times, both included. */
public record Span(long startMs, long endMs) {
  /** Of no time at all. Its union with another is that other. */
  public static final Span EMPTY = new Span(Long.MAX_VALUE, Long.MIN_VALUE);

  public boolean isEmpty() {
    return startMs > endMs;
  }

  public Span union(Span other) {
    return new Span(Math.min(startMs, other.startMs), Math.max(endMs, other.endMs));
  }

  /** The minutes that it touches, the one that starts at its very end among them. */
  public Range minutes() {
    return isEmpty() ? new Range(0, 0) : new Range(Minutes.of(startMs), Minutes.of(endMs) + 1);
  }
}
