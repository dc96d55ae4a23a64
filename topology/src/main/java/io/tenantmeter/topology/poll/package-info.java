/** Hands a processor each partition's part of a poll as one record. */
@NullMarked
package io.tenantmeter.topology.poll;

import org.jspecify.annotations.NullMarked;
