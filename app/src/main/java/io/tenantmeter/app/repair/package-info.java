/** The commands that inspect and repair a running pipeline. */
@NullMarked
package io.tenantmeter.app.repair;

import org.jspecify.annotations.NullMarked;
