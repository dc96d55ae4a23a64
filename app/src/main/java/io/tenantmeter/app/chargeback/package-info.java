/** Bills from reports and rates. */
@NullMarked
package io.tenantmeter.app.chargeback;

import org.jspecify.annotations.NullMarked;
