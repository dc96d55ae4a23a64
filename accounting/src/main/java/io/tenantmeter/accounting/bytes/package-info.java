/** The compact binary form of stored values, and the sorted byte store that holds them. */
@NullMarked
package io.tenantmeter.accounting.bytes;

import org.jspecify.annotations.NullMarked;
