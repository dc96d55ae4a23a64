/**
 * The first stage: each container's state, partitioned by its id, and the facts that its events
 * add.
 */
@NullMarked
package io.tenantmeter.topology.containers;

import org.jspecify.annotations.NullMarked;
