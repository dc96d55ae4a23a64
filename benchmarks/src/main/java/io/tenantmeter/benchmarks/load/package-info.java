/** Seeded, simulated input, and what it must add up to. */
@NullMarked
package io.tenantmeter.benchmarks.load;

import org.jspecify.annotations.NullMarked;
