package io.tenantmeter.sources.common;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a poll until stopped, backing off while it fails. Polls never overlap. */
public final class PollLoop {
  private static final Logger LOG = LoggerFactory.getLogger(PollLoop.class);
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);
  private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(10);

  /** One round of a collector. An {@link IOException} is retried; anything else ends the loop. */
  @FunctionalInterface
  public interface Poll {
    void run() throws IOException;
  }

  private final Duration interval;
  private final Poll poll;
  private final CountDownLatch stopRequested = new CountDownLatch(1);
  private final CountDownLatch finished = new CountDownLatch(1);

  public PollLoop(Duration interval, Poll poll) {
    this.interval = interval;
    this.poll = poll;
  }

  /** Runs until {@link #stop} or an interrupt. */
  public void run() {
    Duration longest = interval.compareTo(LONGEST_BACKOFF) > 0 ? interval : LONGEST_BACKOFF;
    Backoff backoff = new Backoff(interval, longest);
    boolean failing = false;
    try {
      Duration wait;
      do {
        long startNanos = System.nanoTime();
        try {
          poll.run();
          if (failing) {
            LOG.info("Collecting again.");
          }
          failing = false;
          backoff.reset();
          wait = interval.minusNanos(System.nanoTime() - startNanos);
        } catch (IOException e) {
          failing = true;
          wait = backoff.afterFailure();
          LOG.warn("{} (next try in {} s)", e.getMessage(), wait.toMillis() / 1000.0);
        }
      } while (!stopRequested.await(wait.toNanos(), TimeUnit.NANOSECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      finished.countDown();
    }
  }

  /** Runs until the JVM shuts down (Ctrl-C, SIGTERM), and lets the poll under way finish. */
  public void runUntilShutdown() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "stop-collector"));
    run();
  }

  /** Ends the loop, and waits a few seconds at most for the poll under way. */
  public void stop() {
    stopRequested.countDown();
    try {
      if (!finished.await(SHUTDOWN_GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
        LOG.warn("Stopping in the middle of a poll.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
