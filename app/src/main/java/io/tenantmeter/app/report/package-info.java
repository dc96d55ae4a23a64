/** Queries as options and parameters, and reports as a table, JSON or CSV. */
@NullMarked
package io.tenantmeter.app.report;

import org.jspecify.annotations.NullMarked;
