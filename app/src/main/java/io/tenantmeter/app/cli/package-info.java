/** What the commands share: options for a connection, and files of events. */
@NullMarked
package io.tenantmeter.app.cli;

import org.jspecify.annotations.NullMarked;
