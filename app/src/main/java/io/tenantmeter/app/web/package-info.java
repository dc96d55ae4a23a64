/** Serves the web page's files. */
@NullMarked
package io.tenantmeter.app.web;

import org.jspecify.annotations.NullMarked;
