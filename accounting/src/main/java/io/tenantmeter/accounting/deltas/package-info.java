/** What events add to each minute. Deltas are signed, and add up the same in any order. */
@NullMarked
package io.tenantmeter.accounting.deltas;

import org.jspecify.annotations.NullMarked;
