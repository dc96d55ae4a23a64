/** Starting and stopping a server. */
@NullMarked
package io.tenantmeter.app.serve;

import org.jspecify.annotations.NullMarked;
