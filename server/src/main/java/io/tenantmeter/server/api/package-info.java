/** What a server and its clients agree on: parameters, JSON and the shapes of answers. */
@NullMarked
package io.tenantmeter.server.api;

import org.jspecify.annotations.NullMarked;
