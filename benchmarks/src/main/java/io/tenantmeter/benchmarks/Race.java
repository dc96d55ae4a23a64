package io.tenantmeter.benchmarks;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.benchmarks.peers.Floor;
import io.tenantmeter.benchmarks.rig.Cost;
import io.tenantmeter.benchmarks.rig.Jvm;
import io.tenantmeter.benchmarks.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A command against the least that could be done with its file, each from its JVM's start to its
 * end.
 *
 * @param speedVsFloor by the clock
 * @param cpuSpeedVsFloor by CPU time
 */
record Race(
    long lines,
    long fileBytes,
    String heap,
    Cost product,
    Cost floor,
    long linesPerSecond,
    double speedVsFloor,
    double cpuSpeedVsFloor) {

  /** Runs the floor, on a file that the product has just been through. */
  static Race against(Rig rig, Floor kind, Path file, long lines, String heap, Cost product)
      throws IOException, InterruptedException {
    Jvm jvm = rig.java("-Xmx" + heap, Floor.class, List.of(kind.name(), file.toString()));
    Cost floor = jvm.awaitExit();
    if (!Files.readAllLines(jvm.out()).contains(Long.toString(lines))) {
      throw new CommandFailure("The floor did not count " + lines + " lines");
    }
    return new Race(
        lines,
        Files.size(file),
        heap,
        product,
        floor,
        Math.round(lines / product.wallSeconds()),
        Benchmark.rounded(floor.wallSeconds() / product.wallSeconds()),
        Benchmark.rounded(floor.cpuSeconds() / product.cpuSeconds()));
  }
}
