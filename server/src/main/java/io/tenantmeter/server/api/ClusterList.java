package io.tenantmeter.server.api;

import io.tenantmeter.accounting.report.ClusterSpan;
import java.util.List;

/** A server's clusters, in order of name. */
public record ClusterList(List<ClusterSpan> clusters) {}
