/**
 * The second stage: each cluster's ledger, partitioned by its name, and the rows that it publishes.
 */
@NullMarked
package io.tenantmeter.topology.windows;

import org.jspecify.annotations.NullMarked;
