/** The events, their rules and their JSON form. */
@NullMarked
package io.tenantmeter.schemas;

import org.jspecify.annotations.NullMarked;
