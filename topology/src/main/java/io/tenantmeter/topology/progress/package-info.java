/** What the processors of one instance tell each other, and the status, outside their stores. */
@NullMarked
package io.tenantmeter.topology.progress;

import org.jspecify.annotations.NullMarked;
