/**
 * A cluster's stored history: deltas in, rows of sums out, corrected and expired in bounded slices.
 */
@NullMarked
package io.tenantmeter.accounting.ledger;

import org.jspecify.annotations.NullMarked;
