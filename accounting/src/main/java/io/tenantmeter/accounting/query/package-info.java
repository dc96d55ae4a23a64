/** Answers queries from sums, wherever they are kept. */
@NullMarked
package io.tenantmeter.accounting.query;

import org.jspecify.annotations.NullMarked;
