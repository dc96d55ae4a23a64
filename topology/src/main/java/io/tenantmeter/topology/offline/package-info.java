/** Reports from events, with no broker. */
@NullMarked
package io.tenantmeter.topology.offline;

import org.jspecify.annotations.NullMarked;
