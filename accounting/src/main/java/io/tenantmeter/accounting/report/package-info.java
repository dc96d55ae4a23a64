/** What can be asked of a cluster's history, and the answers. */
@NullMarked
package io.tenantmeter.accounting.report;

import org.jspecify.annotations.NullMarked;
