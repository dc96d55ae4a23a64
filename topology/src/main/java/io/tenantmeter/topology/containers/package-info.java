/**
 * The first stage: each container's state, partitioned by its id, and the deltas that its events
 * add.
 */
@NullMarked
package io.tenantmeter.topology.containers;

import org.jspecify.annotations.NullMarked;
