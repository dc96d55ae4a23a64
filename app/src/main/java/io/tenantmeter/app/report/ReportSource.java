package io.tenantmeter.app.report;

import io.tenantmeter.accounting.offline.FileLedger;
import io.tenantmeter.accounting.report.ClusterSpan;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.app.cli.EventFiles;
import io.tenantmeter.app.cli.ServerOptions;
import io.tenantmeter.server.client.RemoteReports;
import io.tenantmeter.server.client.ServerClient;
import io.tenantmeter.topology.events.EventMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say where reports come from: files of events, or a server. */
public final class ReportSource {
  private static final int NAMES_SHOWN = 10;

  /**
   * Reports, and the cluster to ask about.
   *
   * @param server null for files
   */
  public record Opened(Reports reports, String cluster, @Nullable ServerClient server) {
    public boolean fromServer() {
      return server != null;
    }
  }

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @CommandLine.Parameters(
      paramLabel = "FILE",
      description =
          "Events in JSON, one a line; - is standard input, and .gz is unpacked. With no file, the server is asked.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--skip-invalid", description = "Leave out invalid lines instead of stopping.")
  private boolean skipInvalid;

  @Option(names = "--cluster", paramLabel = "NAME", description = "Needed if there are several.")
  private @Nullable String cluster;

  @Mixin private ServerOptions server = new ServerOptions();

  /**
   * Reads the files, or finds the server.
   *
   * @param keepApplications whether files must also answer {@link Reports#applications}, which
   *     takes more memory
   */
  public Opened open(boolean keepApplications) throws IOException {
    if (files.isEmpty()) {
      ServerClient client = server.client();
      return new Opened(
          new RemoteReports(client), cluster != null ? cluster : onlyCluster(client), client);
    }
    if (server.given()) {
      throw new CommandFailure("Give files or --server, not both");
    }
    Reports reports = read(keepApplications);
    return new Opened(reports, choose(reports, cluster, "The input holds no events"), null);
  }

  /** The server's one cluster; with none or several, the command fails and says so. */
  public static String onlyCluster(ServerClient server) {
    return choose(new RemoteReports(server), null, "The server has no events yet");
  }

  private Reports read(boolean keepApplications) throws IOException {
    FileLedger ledger = new FileLedger();
    EventMapper mapper = new EventMapper(keepApplications);
    EventFiles.read(
        files, skipInvalid, command.commandLine().getErr(), event -> ledger.add(mapper.map(event)));
    return ledger.finish();
  }

  private static String choose(Reports reports, @Nullable String cluster, String whenEmpty) {
    List<String> names = reports.clusters().stream().map(ClusterSpan::cluster).toList();
    if (names.isEmpty()) {
      throw new CommandFailure(whenEmpty);
    }
    if (cluster != null ? names.contains(cluster) : names.size() == 1) {
      return Objects.requireNonNullElse(cluster, names.get(0));
    }
    throw new CommandFailure(
        (cluster != null
                ? "Unknown cluster: " + cluster
                : "There are " + names.size() + " clusters")
            + ". Choose with --cluster: "
            + names.stream()
                .limit(NAMES_SHOWN)
                .map(Table::printable)
                .collect(Collectors.joining(", "))
            + (names.size() > NAMES_SHOWN ? ", ..." : ""));
  }
}
