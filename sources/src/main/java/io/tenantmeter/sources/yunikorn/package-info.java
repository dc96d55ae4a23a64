/** Turns Apache YuniKorn's event ring and REST answers into events. */
@NullMarked
package io.tenantmeter.sources.yunikorn;

import org.jspecify.annotations.NullMarked;
