/** The commands that print findings and a tenant's applications. */
@NullMarked
package io.tenantmeter.app.findings;

import org.jspecify.annotations.NullMarked;
