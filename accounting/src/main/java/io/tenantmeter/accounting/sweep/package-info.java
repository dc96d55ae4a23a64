/** Walks a cluster's facts in time order, and integrates each tenant's levels into sums. */
@NullMarked
package io.tenantmeter.accounting.sweep;

import org.jspecify.annotations.NullMarked;
