package io.tenantmeter.accounting.report;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The applications behind a tenant's row.
 *
 * @param rest the sum of those past the limit, so that the rows add up to the tenant; null if none
 */
public record Applications(
    String cluster,
    String tenantName,
    int applicationCount,
    List<Row> applications,
    @Nullable Row rest,
    @Nullable Instant finalBefore,
    boolean caughtUp) {
  /** What the list is ordered by, largest first. */
  public enum Order {
    MEMORY,
    VCORES,
    UNUSED_MEMORY,
    UNUSED_VCORES
  }

  /**
   * One application in one queue. Use is null where it ran with no sample.
   *
   * @param applicationId null for containers whose events name none, and on the rest
   * @param unusedVcoreSeconds measured allocation less measured use, at least 0
   */
  public record Row(
      @Nullable String applicationId,
      @Nullable String queue,
      @Nullable String user,
      double vcoreSeconds,
      double memoryMbSeconds,
      Map<String, Double> otherResourceSeconds,
      @Nullable Double usedVcoreSeconds,
      @Nullable Double usedMemoryMbSeconds,
      @Nullable Double unusedVcoreSeconds,
      @Nullable Double unusedMemoryMbSeconds,
      long containersStarted,
      long containersPreempted) {}
}
