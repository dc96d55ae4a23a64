package io.tenantmeter.server.api;

import io.tenantmeter.accounting.report.OpenContainer;
import java.util.List;

/** A cluster's oldest containers that have not ended, oldest first. */
public record OpenContainerList(String cluster, List<OpenContainer> containers) {}
