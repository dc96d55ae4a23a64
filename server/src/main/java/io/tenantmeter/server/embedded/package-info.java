/** The broker and schema registry that a server runs for itself when it is given none. */
@NullMarked
package io.tenantmeter.server.embedded;

import org.jspecify.annotations.NullMarked;
