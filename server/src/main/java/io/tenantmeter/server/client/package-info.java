/** Reaches a running server's routes and topics, for commands and other instances. */
@NullMarked
package io.tenantmeter.server.client;

import org.jspecify.annotations.NullMarked;
