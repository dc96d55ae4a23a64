/** Minutes, spans and sets of them. */
@NullMarked
package io.tenantmeter.accounting.time;

import org.jspecify.annotations.NullMarked;
