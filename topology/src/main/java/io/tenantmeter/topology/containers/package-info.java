/** The first stage: reads input records, and applies each on its container's partition. */
@NullMarked
package io.tenantmeter.topology.containers;

import org.jspecify.annotations.NullMarked;
