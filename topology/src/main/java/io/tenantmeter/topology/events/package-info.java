/** From the input records to the arithmetic's own types. */
@NullMarked
package io.tenantmeter.topology.events;

import org.jspecify.annotations.NullMarked;
