package io.tenantmeter.accounting.report;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A container that has not ended.
 *
 * @param since its start, or its first request if it has not started
 */
public record OpenContainer(
    String containerId,
    boolean running,
    Instant since,
    String queue,
    String user,
    @Nullable String applicationId,
    double vcores,
    long memoryMb) {}
