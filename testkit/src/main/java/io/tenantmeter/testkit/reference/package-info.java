/** A slow second implementation of the arithmetic that shares no code with the product's. */
@NullMarked
package io.tenantmeter.testkit.reference;

import org.jspecify.annotations.NullMarked;
