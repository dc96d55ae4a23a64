/** What each path answers, the web page among them. */
@NullMarked
package io.tenantmeter.server.routes;

import org.jspecify.annotations.NullMarked;
