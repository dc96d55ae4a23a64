/** The jobs that people would write themselves. Each runs in a JVM of its own. */
@NullMarked
package io.tenantmeter.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
