package io.tenantmeter.accounting.report;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A cluster and its observed span: from its earliest event or usage period to its latest event. */
public record ClusterSpan(
    String cluster, Instant from, Instant to, @Nullable Instant finalBefore) {}
