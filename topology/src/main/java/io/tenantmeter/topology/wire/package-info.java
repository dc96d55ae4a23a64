/** What travels between the stages, and the names of everything in Kafka. */
@NullMarked
package io.tenantmeter.topology.wire;

import org.jspecify.annotations.NullMarked;
