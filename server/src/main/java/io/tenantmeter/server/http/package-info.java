/** Listens, runs the routes within limits, and turns failures into answers. */
@NullMarked
package io.tenantmeter.server.http;

import org.jspecify.annotations.NullMarked;
