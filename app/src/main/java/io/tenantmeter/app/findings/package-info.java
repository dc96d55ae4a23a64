/** What an operator should look at, found in reports. */
@NullMarked
package io.tenantmeter.app.findings;

import org.jspecify.annotations.NullMarked;
