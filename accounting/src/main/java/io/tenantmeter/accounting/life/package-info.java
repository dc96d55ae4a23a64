/** One container: its life from its events in any order, and the time that its samples covered. */
@NullMarked
package io.tenantmeter.accounting.life;

import org.jspecify.annotations.NullMarked;
