/** Puts one answer together from all instances. */
@NullMarked
package io.tenantmeter.server.instances;

import org.jspecify.annotations.NullMarked;
