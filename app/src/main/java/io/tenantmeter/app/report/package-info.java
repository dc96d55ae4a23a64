/** Queries as options, where reports come from, and tables for a terminal. */
@NullMarked
package io.tenantmeter.app.report;

import org.jspecify.annotations.NullMarked;
