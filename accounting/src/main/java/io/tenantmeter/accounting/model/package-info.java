/** Who holds what: the values that every other package shares. */
@NullMarked
package io.tenantmeter.accounting.model;

import org.jspecify.annotations.NullMarked;
