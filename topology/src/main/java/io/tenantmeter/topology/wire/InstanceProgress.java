package io.tenantmeter.topology.wire;

import io.tenantmeter.schemas.RegistryUnavailableException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an instance's processors are doing that is not in their committed stores. */
public final class InstanceProgress {
  private static final Logger LOG = LoggerFactory.getLogger(InstanceProgress.class);
  private static final long FIRST_RETRY_MS = 100;
  private static final long LAST_RETRY_MS = 3000;

  private final Map<Integer, Long> receivedOffsets = new ConcurrentHashMap<>();
  private final Map<Thread, String> pauses = new ConcurrentHashMap<>();
  private final CountDownLatch stopping = new CountDownLatch(1);

  private volatile long backlogWallMs;

  public void tookInBacklog(long wallMs) {
    backlogWallMs = wallMs;
  }

  /** When the first stage last finished a batch that had waited in its topic; 0 if never. */
  public long backlogWallMs() {
    return backlogWallMs;
  }

  public void received(int partition, long offset) {
    receivedOffsets.put(partition, offset);
  }

  /** The last record that a partition of the second stage took in, committed or not. */
  public long receivedOffset(int partition) {
    return receivedOffsets.getOrDefault(partition, -1L);
  }

  public @Nullable String pausedBy() {
    return pauses.values().stream().findFirst().orElse(null);
  }

  /** Ends every wait, with a failure that aborts the open transaction. */
  public void stop() {
    stopping.countDown();
  }

  /** Makes a call that needs the schema registry, and waits for as long as that is away. */
  public <T> T withRegistry(Supplier<T> call) {
    try {
      return call.get();
    } catch (RegistryUnavailableException first) {
      LOG.warn("Paused until the schema registry answers: {}", first.getMessage());
      try {
        return retry(call, first);
      } finally {
        pauses.remove(Thread.currentThread());
      }
    }
  }

  private <T> T retry(Supplier<T> call, RegistryUnavailableException first) {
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
        return call.get();
      } catch (RegistryUnavailableException again) {
        failure = again;
      }
    }
  }
}
