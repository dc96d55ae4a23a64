package io.tenantmeter.accounting.report;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The whole cluster over the selected time.
 *
 * @param all every container, as one tenant named after the cluster
 * @param snapshotSeconds the part of the time with a snapshot in force
 * @param capacitySeconds each stated resource's capacity, integrated over that part
 * @param fullSeconds the time in which vcores or memory had no room left; null with no snapshot
 * @param peakUsedVcores the highest one-minute mean of measured use; null with no sample
 */
public record ClusterRow(
    TenantRow all,
    double snapshotSeconds,
    Map<String, Double> capacitySeconds,
    @Nullable Double fullSeconds,
    @Nullable Peak peakUsedVcores,
    @Nullable Peak peakUsedMemoryMb) {
  /** A highest one-minute mean, and the start of the first minute that had it. */
  public record Peak(double value, Instant minute) {}
}
