package io.tenantmeter.accounting.report;

import io.tenantmeter.accounting.time.Span;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A cluster and its observed span: from its earliest event or usage period to its latest event. */
public record ClusterSpan(String cluster, Instant from, Instant to, @Nullable Instant finalBefore) {
  public static ClusterSpan of(String cluster, Span span, @Nullable Instant finalBefore) {
    return new ClusterSpan(
        cluster,
        Instant.ofEpochMilli(span.startMs()),
        Instant.ofEpochMilli(span.endMs()),
        finalBefore);
  }
}
