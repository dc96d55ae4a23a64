package io.tenantmeter.benchmarks.rig;

/** What a piece of work took: the CPU time of all of one JVM's threads, and time on the clock. */
public record Cost(double cpuSeconds, double wallSeconds) {}
