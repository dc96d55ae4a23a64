/** YARN's ids, sizes and queue names, as both its logs and its REST API give them. */
@NullMarked
package io.tenantmeter.sources.yarn;

import org.jspecify.annotations.NullMarked;
