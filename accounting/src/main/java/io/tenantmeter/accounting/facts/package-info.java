/** What events add to each minute. Facts are signed, and add up the same in any order. */
@NullMarked
package io.tenantmeter.accounting.facts;

import org.jspecify.annotations.NullMarked;
