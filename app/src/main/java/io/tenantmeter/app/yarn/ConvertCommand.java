package io.tenantmeter.app.yarn;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.app.cli.SinkOptions;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.sources.common.Conversion;
import io.tenantmeter.sources.traces.RumenConverter;
import io.tenantmeter.sources.traces.SwfConverter;
import io.tenantmeter.sources.yarn.log.YarnLogConverter;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Turns files that people already have into events. */
@Command(
    name = "convert",
    description = "Turn YARN's logs or a workload trace into events on standard output.",
    footer = {"", "A first report:  tenantmeter convert yarn-log rm.log | tenantmeter report -"})
public final class ConvertCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(
      index = "0",
      paramLabel = "KIND",
      description =
          "yarn-log (ResourceManager logs, with NodeManager logs for use), rumen (Hadoop's job"
              + " traces) or swf (Standard Workload Format).")
  private String kind;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "In any order; - is standard input, and .gz is unpacked.")
  private List<String> files;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "The events' cluster (default: default).")
  private String cluster = Event.DEFAULT_CLUSTER;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      converter = Zones.class,
      description = "The zone of the logs' times (default: UTC). Traces need none.")
  private ZoneId zone = ZoneOffset.UTC;

  @Option(
      names = "--node-vcores",
      paramLabel = "N",
      description = "Each node's vcores, for NodeManager logs that lack the daemon's start.")
  private @Nullable Long nodeVcores;

  @Override
  public Integer call() throws IOException {
    OptionChecks.clusterName(cluster);
    OptionChecks.positive("--node-vcores", nodeVcores);
    Conversion conversion;
    try (EventSink sink = SinkOptions.standardOutput()) {
      conversion =
          switch (kind.toLowerCase(Locale.ROOT)) {
            case "yarn-log" -> YarnLogConverter.convert(files, cluster, zone, nodeVcores, sink);
            case "rumen" -> RumenConverter.convert(files, cluster, sink);
            case "swf" -> SwfConverter.convert(files, cluster, sink);
            default ->
                throw new CommandFailure("KIND must be yarn-log, rumen or swf, not '" + kind + "'");
          };
    }
    PrintWriter err = command.commandLine().getErr();
    conversion.read().forEach(line -> err.println("Read " + line));
    err.printf(Locale.ROOT, "Wrote %,d events%n", conversion.events());
    conversion.notes().forEach(note -> err.println("Note: " + note));
    return 0;
  }
}
