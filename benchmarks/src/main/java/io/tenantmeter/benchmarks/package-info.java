/** One command for each speed or memory target; docs/performance.md explains them. */
@NullMarked
package io.tenantmeter.benchmarks;

import org.jspecify.annotations.NullMarked;
