/** A loopback stand-in for Apache YuniKorn that behaves as the scheduler's source code does. */
@NullMarked
package io.tenantmeter.testkit.yunikorn;

import org.jspecify.annotations.NullMarked;
