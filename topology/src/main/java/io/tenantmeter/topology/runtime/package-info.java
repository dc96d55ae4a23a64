/** Builds the topology, keeps it running, and queries its stores. {@link Wiring} is the map. */
@NullMarked
package io.tenantmeter.topology.runtime;

import org.jspecify.annotations.NullMarked;
