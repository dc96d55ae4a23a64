/** Converts workload traces: Hadoop's Rumen and the Standard Workload Format. */
@NullMarked
package io.tenantmeter.sources.traces;

import org.jspecify.annotations.NullMarked;
