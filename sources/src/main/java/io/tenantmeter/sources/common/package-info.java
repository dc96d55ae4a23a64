/**
 * What every collector needs: an HTTP client, a polling loop, safe delivery and builders of events.
 */
@NullMarked
package io.tenantmeter.sources.common;

import org.jspecify.annotations.NullMarked;
