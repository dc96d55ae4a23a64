package io.tenantmeter.sources.common;

import java.time.Duration;

/** Waits that double after each failure, up to a limit. */
public final class Backoff {
  private final Duration first;
  private final Duration longest;
  private Duration next;

  public Backoff(Duration first, Duration longest) {
    this.first = first;
    this.longest = longest;
    this.next = first;
  }

  /** How long to wait after one more failure. */
  public Duration afterFailure() {
    Duration wait = next.compareTo(longest) < 0 ? next : longest;
    next = wait.multipliedBy(2);
    return wait;
  }

  public void reset() {
    next = first;
  }
}
