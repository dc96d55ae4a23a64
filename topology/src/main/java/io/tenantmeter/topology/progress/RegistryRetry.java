package io.tenantmeter.topology.progress;

import io.tenantmeter.schemas.RegistryUnavailableException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a processor up while the schema registry is away, so that no record is refused for it. */
public final class RegistryRetry {
  private static final Logger LOG = LoggerFactory.getLogger(RegistryRetry.class);
  private static final long FIRST_RETRY_MS = 100;
  private static final long LAST_RETRY_MS = 3000;

  private final Map<Thread, String> pauses = new ConcurrentHashMap<>();
  private final CountDownLatch stopping = new CountDownLatch(1);

  public @Nullable String pausedBy() {
    return pauses.values().stream().findFirst().orElse(null);
  }

  /** Ends every wait, with a failure that aborts the open transaction. */
  public void stop() {
    stopping.countDown();
  }

  /** Makes a call that needs the schema registry, and waits for as long as that is away. */
  public <T> T call(Supplier<T> request) {
    try {
      return request.get();
    } catch (RegistryUnavailableException first) {
      LOG.warn("Paused until the schema registry answers: {}", first.getMessage());
      try {
        return retry(request, first);
      } finally {
        pauses.remove(Thread.currentThread());
      }
    }
  }

  private <T> T retry(Supplier<T> request, RegistryUnavailableException first) {
    RegistryUnavailableException failure = first;
    for (long waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, LAST_RETRY_MS)) {
      pauses.put(Thread.currentThread(), String.valueOf(failure.getMessage()));
      try {
        if (stopping.await(waitMs, TimeUnit.MILLISECONDS)) {
          throw failure;
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw failure;
      }
      try {
        return request.get();
      } catch (RegistryUnavailableException again) {
        failure = again;
      }
    }
  }
}
