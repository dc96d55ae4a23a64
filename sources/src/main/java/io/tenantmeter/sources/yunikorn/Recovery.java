package io.tenantmeter.sources.yunikorn;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The time after a restart in which the scheduler learns of its nodes and pods again. Until it is
 * over, a container that REST lacks may yet come back.
 *
 * @param progressMs when a missing container last came back
 * @param missing how many were missing then
 */
record Recovery(long progressMs, int missing) {
  static Recovery startingAt(long nowMs) {
    return new Recovery(nowMs, Integer.MAX_VALUE);
  }

  /** The recovery after one more poll, or null once it is over. */
  @Nullable Recovery after(long nowMs, boolean hasNodes, int stillMissing, Duration patience) {
    if (!hasNodes) {
      return startingAt(nowMs);
    }
    if (stillMissing == 0) {
      return null;
    }
    Recovery next = stillMissing < missing ? new Recovery(nowMs, stillMissing) : this;
    return nowMs - next.progressMs < patience.toMillis() ? next : null;
  }
}
