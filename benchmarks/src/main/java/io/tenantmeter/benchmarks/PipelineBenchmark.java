package io.tenantmeter.benchmarks;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Selection;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.benchmarks.load.Input;
import io.tenantmeter.benchmarks.load.Shape;
import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.benchmarks.peers.Peer;
import io.tenantmeter.benchmarks.rig.Backlog;
import io.tenantmeter.benchmarks.rig.Broker;
import io.tenantmeter.benchmarks.rig.Contender;
import io.tenantmeter.benchmarks.rig.Cost;
import io.tenantmeter.benchmarks.rig.Encoding;
import io.tenantmeter.benchmarks.rig.PeerJob;
import io.tenantmeter.benchmarks.rig.Product;
import io.tenantmeter.benchmarks.rig.Rig;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One backlog through the product and through each peer, in events per CPU-second. */
@Command(name = "pipeline", description = "Replay a backlog through the product and its peers.")
final class PipelineBenchmark extends Benchmark {
  private static final String HEAP = "-Xmx2g";
  private static final String PRODUCT = "product";

  /**
   * One contender's cost.
   *
   * @param cpuSecondsBefore start-up and warm-up, which no ratio but the cold ones includes
   */
  record Run(
      double cpuSeconds, double wallSeconds, long eventsPerCpuSecond, double cpuSecondsBefore) {}

  /** The ratios are null where a contender was left out. */
  record Figures(
      String input,
      String encoding,
      int events,
      int warmUpEvents,
      Map<String, Run> runs,
      @Nullable DiskUse disk,
      @Nullable Double coldSpeedVsDsl,
      @Nullable Double coldSpeedVsFlink,
      @Nullable Double speedVsDsl,
      @Nullable Double speedVsFlink,
      @Nullable Double speedVsConsumer,
      @Nullable Double clockSpeedVsDsl,
      @Nullable Double clockSpeedVsFlink) {}

  @Option(names = "--input", description = "One of ${COMPLETION-CANDIDATES}.")
  private Input input = Input.UNIFORM;

  @Option(names = "--encoding", description = "One of ${COMPLETION-CANDIDATES}.")
  private Encoding encoding = Encoding.AVRO;

  @Option(names = "--events", description = "In the measured backlog.")
  private int events = 3_000_000;

  @Option(names = "--warm-up", description = "Events that each contender gets first.")
  private int warmUp = 1_000_000;

  @Option(names = "--containers", description = "Live at any time.")
  private int containers = 50_000;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Of product, dsl, flink-heap, flink-rocksdb and consumer.")
  private @Nullable List<String> only;

  private final Map<String, Run> runs = new LinkedHashMap<>();

  @Override
  Figures measure(Rig rig) throws Exception {
    List<String> names = contenders();
    Broker broker = rig.broker();
    DiskUse disk = names.contains(PRODUCT) ? runProduct(rig, broker) : null;
    for (Peer peer : Peer.values()) {
      if (names.contains(peer.label())) {
        try (PeerJob job = PeerJob.start(rig, broker, peer, HEAP)) {
          replay(peer.label(), job, broker, workload());
        }
      }
    }
    ToDoubleFunction<Run> warm = Run::cpuSeconds;
    ToDoubleFunction<Run> cold = run -> run.cpuSeconds + run.cpuSecondsBefore;
    return new Figures(
        input.toString(),
        encoding.toString(),
        scaled(events),
        scaled(warmUp),
        runs,
        disk,
        speedVs(cold, Peer.DSL),
        speedVs(cold, Peer.FLINK_HEAP, Peer.FLINK_ROCKSDB),
        speedVs(warm, Peer.DSL),
        speedVs(warm, Peer.FLINK_HEAP, Peer.FLINK_ROCKSDB),
        speedVs(warm, Peer.CONSUMER),
        speedVs(Run::wallSeconds, Peer.DSL),
        speedVs(Run::wallSeconds, Peer.FLINK_HEAP, Peer.FLINK_ROCKSDB));
  }

  private List<String> contenders() {
    List<String> all =
        Stream.concat(Stream.of(PRODUCT), Stream.of(Peer.values()).map(Peer::label)).toList();
    if (only != null && !all.containsAll(only)) {
      throw new CommandFailure("--only takes some of " + String.join(",", all));
    }
    return only == null ? all : only;
  }

  private Workload workload() {
    return new Workload(Shape.of(input, scaled(containers)), seed());
  }

  private DiskUse runProduct(Rig rig, Broker broker) throws Exception {
    Workload workload = workload();
    Product product = Product.serve(rig, broker, HEAP);
    try (product) {
      replay(PRODUCT, product, broker, workload);
      Checks.totals(workload, product);
      Checks.reportingTopics(workload, broker, product.topics());
      Checks.againstFile(
          workload,
          product.reports(),
          List.of(
              new Query(Selection.ALL, TenantType.POOL, true),
              new Query(Selection.ALL, TenantType.USER, false)));
    }
    return DiskUse.of(product, broker, workload);
  }

  private void replay(String name, Contender contender, Broker broker, Workload workload)
      throws Exception {
    progress(name + ": warming up");
    Backlog.replay(broker, contender, workload, scaled(warmUp), encoding);
    double before = contender.jvm().cpuSeconds();
    progress(name + ": measuring");
    Cost cost = Backlog.replay(broker, contender, workload, scaled(events), encoding);
    Run run =
        new Run(
            rounded(cost.cpuSeconds()),
            rounded(cost.wallSeconds()),
            Math.round(scaled(events) / cost.cpuSeconds()),
            rounded(before));
    progress(name + ": " + run);
    runs.put(name, run);
  }

  /** Against the fastest of the given peers that ran. */
  private @Nullable Double speedVs(ToDoubleFunction<Run> cost, Peer... peers) {
    Run product = runs.get(PRODUCT);
    if (product == null) {
      return null;
    }
    return Stream.of(peers)
        .flatMap(peer -> Stream.ofNullable(runs.get(peer.label())))
        .map(run -> rounded(cost.applyAsDouble(run) / cost.applyAsDouble(product)))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }
}
