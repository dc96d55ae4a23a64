/** Scheduler snapshots, and the shares that follow from them. */
@NullMarked
package io.tenantmeter.accounting.shares;

import org.jspecify.annotations.NullMarked;
