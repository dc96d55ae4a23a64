/** What the benchmarks run on: a broker, child JVMs and scratch space. */
@NullMarked
package io.tenantmeter.benchmarks.rig;

import org.jspecify.annotations.NullMarked;
