package io.tenantmeter.benchmarks;

import io.tenantmeter.accounting.offline.FileLedger;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.benchmarks.load.SimulatedLog;
import io.tenantmeter.benchmarks.peers.Floor;
import io.tenantmeter.benchmarks.rig.Cost;
import io.tenantmeter.benchmarks.rig.Jvm;
import io.tenantmeter.benchmarks.rig.Rig;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.topology.events.EventMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code convert yarn-log} on a file far larger than its heap, against only reading the lines. */
@Command(name = "yarn-log", description = "Convert a large ResourceManager log in a small heap.")
final class YarnLogBenchmark extends Benchmark {
  private static final int LIVE_APPLICATIONS = 500;

  @Option(names = "--lines", description = "In the log, which takes about 270 bytes for each.")
  private int lines = 10_000_000;

  @Option(names = "--heap", description = "The -Xmx of both.")
  private String heap = "128m";

  @Override
  Race measure(Rig rig) throws Exception {
    Path file = rig.path("rm.log");
    progress("Writing " + scaled(lines) + " lines");
    SimulatedLog.Written log =
        SimulatedLog.write(file, scaled(lines), scaled(LIVE_APPLICATIONS), seed());
    progress("Converting");
    Jvm convert = rig.product("-Xmx" + heap, List.of("convert", "yarn-log", file.toString()));
    Cost cost = convert.awaitExit();
    FileLedger ledger = new FileLedger();
    EventMapper mapper = new EventMapper(false);
    try (Stream<String> events = Files.lines(convert.out())) {
      events.map(EventJson::parse).forEach(event -> ledger.add(mapper.map(event)));
    }
    Checks.totals(log.totals(), ledger.finish().report(Event.DEFAULT_CLUSTER, Query.ALL));
    progress("Only reading");
    return Race.against(rig, Floor.READ_LINES, file, log.lines(), heap, cost);
  }
}
