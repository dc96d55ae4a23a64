/** Sums over a window of time. Windows merge by adding; means are taken last. */
@NullMarked
package io.tenantmeter.accounting.sums;

import org.jspecify.annotations.NullMarked;
