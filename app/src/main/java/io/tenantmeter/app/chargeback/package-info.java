/** The command that prints a bill. */
@NullMarked
package io.tenantmeter.app.chargeback;

import org.jspecify.annotations.NullMarked;
