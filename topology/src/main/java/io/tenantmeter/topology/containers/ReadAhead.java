package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.Slices;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has the CPU fetch what a few records will need, all at once. Taken one by one, each would wait
 * for memory several times, which costs more than all its work. It changes nothing.
 */
final class ReadAhead {
  @SuppressWarnings("UnusedVariable") // Kept so that the reads behind it are made.
  private long kept;

  /**
   * Gives each record's likely container, going by its key. Each loop follows one more reference,
   * so that no read in a loop waits for another.
   */
  List<@Nullable Container> fetch(Slices keys, @Nullable ClusterContainers cluster) {
    List<@Nullable Container> guesses =
        cluster == null ? Collections.nCopies(keys.size(), null) : cluster.onHeap.guess(keys);
    long sum = 0;
    for (Container container : guesses) {
      sum +=
          container == null
              ? 0
              : container.coveredUntilMs() + (container.recentClaim == null ? 0 : 1);
    }
    for (Container container : guesses) {
      if (container != null) {
        sum +=
            touch(container.id)
                + (container.recentClaim == null ? 0 : container.recentClaim.touch());
      }
    }
    kept = sum;
    return guesses;
  }

  /** Reads each cache line of a short array. */
  static int touch(byte[] bytes) {
    int last = bytes.length - 1;
    return last < 0 ? 0 : bytes[last / 4] + bytes[last / 2] + bytes[last - last / 4] + bytes[last];
  }
}
