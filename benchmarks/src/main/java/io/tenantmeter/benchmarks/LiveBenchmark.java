package io.tenantmeter.benchmarks;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.benchmarks.load.Shape;
import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.benchmarks.rig.Backlog;
import io.tenantmeter.benchmarks.rig.Broker;
import io.tenantmeter.benchmarks.rig.Product;
import io.tenantmeter.benchmarks.rig.Rig;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.server.client.KafkaEventSink;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A steady stream stamped with the wall clock, and how long its events take to reach reports. */
@Command(name = "live", description = "Time events from publish to visible, under a steady load.")
final class LiveBenchmark extends Benchmark {
  private static final int CONTAINERS = 50_000;
  private static final int WARM_UP_EVENTS = 1_000_000;
  private static final int WARM_UP_REPORTS = 100;
  private static final long PROBE_EVERY_MS = 100;

  /**
   * The load and its delays.
   *
   * @param eventsPerSecond as sent; below the rate asked for if the sender could not keep up
   * @param productCores the product's CPU time over the time on the clock
   */
  record Figures(
      long events, long eventsPerSecond, double productCores, Latencies publishToVisible) {}

  @Option(names = "--rate", description = "Events a second.")
  private int rate = 50_000;

  @Option(names = "--seconds", description = "How long the load lasts.")
  private int seconds = 60;

  @Override
  Figures measure(Rig rig) throws Exception {
    Broker broker = rig.broker();
    Product product = Product.serve(rig, broker, "-Xmx2g");
    Shape shape = Shape.usual(scaled(CONTAINERS));
    warmUp(broker, product, shape.named("warm-up"));

    long periodMs = Math.round(1000 * shape.containers() * Shape.EVENTS_PER_SAMPLE / scaled(rate));
    try (KafkaEventSink sink = product.sink()) {
      sink.connect();
      progress("Sending for " + seconds + " s");
      long startMs = System.currentTimeMillis();
      Workload workload = new Workload(shape.timed(startMs, Math.max(1, periodMs)), seed());
      Probes probes = new Probes(product.reports(), workload.cluster());
      double startCpuSeconds = product.jvm().cpuSeconds();
      try (probes) {
        send(workload, sink, probes, startMs);
        double elapsedSeconds = (System.currentTimeMillis() - startMs) / 1e3;
        double cores = (product.jvm().cpuSeconds() - startCpuSeconds) / elapsedSeconds;
        product.jvm().await("the last probes", PROBE_EVERY_MS, probes::allSeen);
        product.awaitOutput(workload);
        Checks.totals(workload, product);
        return new Figures(
            workload.events(),
            Math.round(workload.events() / elapsedSeconds),
            rounded(cores),
            probes.latencies());
      }
    }
  }

  private void warmUp(Broker broker, Product product, Shape shape) throws Exception {
    progress("Warming up");
    Backlog.replay(broker, product, new Workload(shape, seed()), scaled(WARM_UP_EVENTS));
    for (int i = 0; i < scaled(WARM_UP_REPORTS); i++) {
      product.reports().report(shape.cluster(), Query.ALL);
    }
  }

  /** Each event goes when its time comes. Nothing here waits for the product. */
  private void send(Workload workload, EventSink sink, Probes probes, long startMs)
      throws IOException, InterruptedException {
    long endMs = startMs + seconds * 1000L;
    long nextProbeMs = startMs;
    long timeMs = startMs;
    while (timeMs < endMs) {
      Event event = workload.next();
      timeMs = event.timeMs();
      long earlyMs = timeMs - System.currentTimeMillis();
      if (earlyMs > 0) {
        Thread.sleep(earlyMs);
      }
      sink.accept(event);
      if (timeMs >= nextProbeMs) {
        sink.accept(probes.next(timeMs));
        nextProbeMs += PROBE_EVERY_MS;
      }
    }
    sink.flush();
  }
}
