/** What the commands share: options, errors and the client of a server. */
@NullMarked
package io.tenantmeter.app.cli;

import org.jspecify.annotations.NullMarked;
