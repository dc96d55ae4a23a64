package io.tenantmeter.server.instances;

import io.tenantmeter.server.security.Access;
import io.tenantmeter.topology.Pipeline;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All instances together. The lag and the counts cover every tenant, so a limited credential gets
 * null for them.
 *
 * @param state of the instance that answered
 * @param caughtUp whether reports include all input
 * @param rowsPending whether the reporting topics still lack rows that reports have
 * @param pausedBy what the pipeline is waiting for; null if nothing
 * @param limited whether the caller's credential is limited to some tenants
 * @param deadLetters by cause
 */
public record Status(
    Pipeline.State state,
    int instances,
    int partitions,
    boolean caughtUp,
    boolean rowsPending,
    @Nullable String pausedBy,
    boolean limited,
    Pipeline.@Nullable Lag lag,
    @Nullable Long events,
    @Nullable Long repeats,
    @Nullable Long corrections,
    @Nullable Map<String, Long> deadLetters) {
  public Status seenWith(Access access) {
    if (!access.limited()) {
      return this;
    }
    return new Status(
        state,
        instances,
        partitions,
        caughtUp,
        rowsPending,
        pausedBy == null ? null : "a service that the pipeline needs",
        true,
        null,
        null,
        null,
        null,
        null);
  }
}
