package io.tenantmeter.benchmarks;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.benchmarks.load.Input;
import io.tenantmeter.benchmarks.load.Shape;
import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.benchmarks.rig.Backlog;
import io.tenantmeter.benchmarks.rig.Broker;
import io.tenantmeter.benchmarks.rig.Cost;
import io.tenantmeter.benchmarks.rig.Product;
import io.tenantmeter.benchmarks.rig.Rig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Very many live containers in a small heap. The product exits if it runs out of memory. */
@Command(name = "containers", description = "Hold 1 million live containers in a 1 GB heap.")
final class ContainersBenchmark extends Benchmark {
  private static final int EVENTS_AFTER_RESTART = 1000;

  /** The peak covers the whole process: heap, RocksDB and the JVM's own. */
  record Figures(
      int liveContainers,
      String heap,
      long events,
      long eventsPerCpuSecond,
      double wallSeconds,
      @Nullable Long peakResidentMb,
      double restartSeconds,
      DiskUse disk) {}

  @Option(names = "--containers", description = "Live at any time.")
  private int containers = 1_000_000;

  @Option(
      names = "--largest-application",
      description = "In containers, below 100; 1 gives each its own.")
  private int largestApplication = 60;

  @Option(names = "--minutes", description = "Of sampling and turnover, after all have started.")
  private int minutes = 2;

  @Option(names = "--heap", description = "The product's -Xmx.")
  private String heap = "1g";

  @Override
  Figures measure(Rig rig) throws Exception {
    Broker broker = rig.broker();
    Product product = Product.serve(rig, broker, "-Xmx" + heap);
    Workload workload =
        new Workload(Shape.of(Input.UNIFORM, scaled(containers), largestApplication), seed());
    long events = Math.round(scaled(containers) * (1 + minutes * Shape.EVENTS_PER_SAMPLE));
    progress("Replaying " + events + " events");
    Cost cost = Backlog.replay(broker, product, workload, events);
    Checks.totals(workload, product);
    if (product.openContainers(workload.cluster()).containers().isEmpty()) {
      throw new CommandFailure("No container is listed as open");
    }
    Long peakResidentMb = product.jvm().peakResidentMb();
    product.close();
    DiskUse disk = DiskUse.of(product, broker, workload);
    double restartSeconds = restart(rig, broker, workload);
    return new Figures(
        scaled(containers),
        heap,
        events,
        Math.round(events / cost.cpuSeconds()),
        rounded(cost.wallSeconds()),
        peakResidentMb,
        rounded(restartSeconds),
        disk);
  }

  /** The same heap must do for reading them all back. Timed until more events are in reports. */
  private double restart(Rig rig, Broker broker, Workload workload) throws Exception {
    progress("Restarting");
    long startNanos = System.nanoTime();
    try (Product product = Product.serve(rig, broker, "-Xmx" + heap)) {
      Backlog.replay(broker, product, workload, EVENTS_AFTER_RESTART);
      Checks.totals(workload, product);
      return (System.nanoTime() - startNanos) / 1e9;
    }
  }
}
