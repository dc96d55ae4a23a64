/** The command that runs a server, and its options. */
@NullMarked
package io.tenantmeter.app.serve;

import org.jspecify.annotations.NullMarked;
