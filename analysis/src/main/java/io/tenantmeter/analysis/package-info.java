/** The one-line failure that this module and those above it share. */
@NullMarked
package io.tenantmeter.analysis;

import org.jspecify.annotations.NullMarked;
