/** The running pipeline, as the application sees it. */
@NullMarked
package io.tenantmeter.topology;

import org.jspecify.annotations.NullMarked;
