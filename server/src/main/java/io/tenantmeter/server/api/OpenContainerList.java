package io.tenantmeter.server.api;

import io.tenantmeter.topology.Pipeline;
import java.util.List;

/** A cluster's oldest containers that have not ended, oldest first. */
public record OpenContainerList(String cluster, List<Pipeline.OpenContainer> containers) {}
