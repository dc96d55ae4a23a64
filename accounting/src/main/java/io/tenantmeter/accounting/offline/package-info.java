/** A cluster's whole history on the heap, packed tightly, for reports from files. */
@NullMarked
package io.tenantmeter.accounting.offline;

import org.jspecify.annotations.NullMarked;
