/** What an operator should look at, found in reports. */
@NullMarked
package io.tenantmeter.analysis.findings;

import org.jspecify.annotations.NullMarked;
