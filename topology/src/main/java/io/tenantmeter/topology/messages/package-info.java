/** The records of the internal topics and of the dead-letter topic. */
@NullMarked
package io.tenantmeter.topology.messages;

import org.jspecify.annotations.NullMarked;
