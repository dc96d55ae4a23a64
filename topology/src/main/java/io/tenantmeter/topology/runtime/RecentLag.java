package io.tenantmeter.topology.runtime;

import io.tenantmeter.accounting.report.UnavailableException;
import io.tenantmeter.topology.Pipeline;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * The lag, for queries to tell whether they are caught up. Asking takes several calls to the
 * broker, so the queries that come close together share one reading.
 */
final class RecentLag {
  /** Less than the commit interval, by which stores are behind in any case. */
  static final long MAX_AGE_MS = 250;

  private final Supplier<Pipeline.Lag> broker;
  private final LongSupplier nanoTime;
  private boolean known;
  private boolean drained;
  private long readNanos;

  RecentLag(Supplier<Pipeline.Lag> broker, LongSupplier nanoTime) {
    this.broker = broker;
    this.nanoTime = nanoTime;
  }

  /** False also while the broker does not answer. */
  synchronized boolean isDrained() {
    if (!known || nanoTime.getAsLong() - readNanos > TimeUnit.MILLISECONDS.toNanos(MAX_AGE_MS)) {
      try {
        drained = broker.get().equals(new Pipeline.Lag(0, 0));
      } catch (UnavailableException e) {
        drained = false;
      }
      known = true;
      readNanos = nanoTime.getAsLong();
    }
    return drained;
  }

  /** For a caller who knows more than the last reading did. */
  synchronized void invalidate() {
    known = false;
  }
}
