/** Bills from reports and rates. */
@NullMarked
package io.tenantmeter.analysis.chargeback;

import org.jspecify.annotations.NullMarked;
