/** The demo and its simulated cluster. */
@NullMarked
package io.tenantmeter.app.demo;

import org.jspecify.annotations.NullMarked;
