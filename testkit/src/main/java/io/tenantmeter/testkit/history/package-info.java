/**
 * Seeded histories of simulated clusters, made to be awkward, and the shrinking of one that fails.
 */
@NullMarked
package io.tenantmeter.testkit.history;

import org.jspecify.annotations.NullMarked;
