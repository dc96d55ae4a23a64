/** The HTTP server: its routes, the routing between instances, and who may see what. */
@NullMarked
package io.tenantmeter.app.http;

import org.jspecify.annotations.NullMarked;
