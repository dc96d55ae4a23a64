/**
 * Each container's state, and the deltas that its events add. {@link ClusterBatch} applies an
 * event.
 */
@NullMarked
package io.tenantmeter.accounting.containers;

import org.jspecify.annotations.NullMarked;
