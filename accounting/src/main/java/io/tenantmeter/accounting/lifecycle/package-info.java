/**
 * One container: its lifecycle from its events in any order, and the time that its samples covered.
 */
@NullMarked
package io.tenantmeter.accounting.lifecycle;

import org.jspecify.annotations.NullMarked;
