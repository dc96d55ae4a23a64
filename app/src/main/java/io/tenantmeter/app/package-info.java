/** The entry point. */
@NullMarked
package io.tenantmeter.app;

import org.jspecify.annotations.NullMarked;
