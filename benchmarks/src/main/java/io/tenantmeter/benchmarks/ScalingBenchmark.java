package io.tenantmeter.benchmarks;

import io.tenantmeter.benchmarks.load.Shape;
import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.benchmarks.rig.Backlog;
import io.tenantmeter.benchmarks.rig.Broker;
import io.tenantmeter.benchmarks.rig.Cost;
import io.tenantmeter.benchmarks.rig.Product;
import io.tenantmeter.benchmarks.rig.Rig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Three backlogs of one cluster, in one process: a base, ten times as many events, and the base's
 * size again on top of all that history.
 */
@Command(name = "scaling", description = "Compare the cost of an event at ten times the size.")
final class ScalingBenchmark extends Benchmark {
  private static final int CONTAINERS = 50_000;

  /** Long, because a base that still paid for compiling would flatter both ratios. */
  private static final int WARM_UP_BACKLOGS = 5;

  /** One backlog; the history is the cluster's events before it. */
  record Run(long events, long history, double cpuMicrosPerEvent) {}

  /** The ratios are of the cost for each event to the base's. */
  record Figures(
      Run base,
      Run moreEvents,
      Run moreHistory,
      double costAtTenTimesEvents,
      double costAtTenTimesHistory) {}

  @Option(names = "--events", description = "In the base backlog.")
  private int events = 500_000;

  @Override
  Figures measure(Rig rig) throws Exception {
    Broker broker = rig.broker();
    Product product = Product.serve(rig, broker, "-Xmx2g");
    Shape shape = Shape.usual(scaled(CONTAINERS));
    long size = scaled(events);
    Workload warmUp = new Workload(shape.named("warm-up"), seed());
    for (int i = 0; i < WARM_UP_BACKLOGS; i++) {
      replay(broker, product, warmUp, size);
    }
    Workload workload = new Workload(shape, seed());
    replay(broker, product, workload, size);
    Run base = replay(broker, product, workload, size);
    Run moreEvents = replay(broker, product, workload, 10 * size);
    Run moreHistory = replay(broker, product, workload, size);
    Checks.totals(workload, product);
    return new Figures(
        base,
        moreEvents,
        moreHistory,
        rounded(moreEvents.cpuMicrosPerEvent / base.cpuMicrosPerEvent),
        rounded(moreHistory.cpuMicrosPerEvent / base.cpuMicrosPerEvent));
  }

  private static Run replay(Broker broker, Product product, Workload workload, long events)
      throws Exception {
    long history = workload.events();
    Cost cost = Backlog.replay(broker, product, workload, events);
    Run run = new Run(events, history, rounded(1e6 * cost.cpuSeconds() / events));
    progress(workload.cluster() + ": " + run);
    return run;
  }
}
