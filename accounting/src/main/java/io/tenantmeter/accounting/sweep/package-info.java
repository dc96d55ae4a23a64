/** Walks a cluster's deltas in time order, and integrates each tenant's gauges into sums. */
@NullMarked
package io.tenantmeter.accounting.sweep;

import org.jspecify.annotations.NullMarked;
