/** The state stores, and the bounded memory that RocksDB gets for them. */
@NullMarked
package io.tenantmeter.topology.stores;

import org.jspecify.annotations.NullMarked;
