package io.tenantmeter.accounting.report;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each tenant over the selected time.
 *
 * @param from the range after widening and clipping to the observed span; null if nothing remains
 * @param seconds the selected time inside the observed span
 * @param silentSeconds the part of that in minutes with no event
 * @param finalBefore time before this never changes; always null for files
 * @param caughtUp false while input or corrections are known that the answer lacks
 */
public record Report(
    String cluster,
    @Nullable Instant from,
    @Nullable Instant to,
    TenantType tenantType,
    double seconds,
    double silentSeconds,
    List<TenantRow> tenants,
    ClusterRow totals,
    @Nullable Instant finalBefore,
    boolean caughtUp) {}
