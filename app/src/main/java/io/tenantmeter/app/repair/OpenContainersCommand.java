package io.tenantmeter.app.repair;

import io.tenantmeter.accounting.report.OpenContainer;
import io.tenantmeter.analysis.text.Csv;
import io.tenantmeter.app.cli.ServerOptions;
import io.tenantmeter.app.report.ReportSource;
import io.tenantmeter.app.report.Table;
import io.tenantmeter.server.api.Format;
import io.tenantmeter.server.api.Json;
import io.tenantmeter.server.api.OpenContainerList;
import io.tenantmeter.server.client.ServerClient;
import io.tenantmeter.server.client.Urls;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a cluster's oldest containers that have not ended. */
@Command(
    name = "open-containers",
    description = "List the oldest containers that have not ended, to find lost releases.")
public final class OpenContainersCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Option(names = "--cluster", paramLabel = "NAME", description = "Needed if there are several.")
  private @Nullable String cluster;

  @Option(names = "--limit", paramLabel = "N", description = "How many, up to 10000 (default: 20).")
  private int limit = 20;

  @Option(names = "--format", paramLabel = "table|json|csv", description = "Default: table.")
  private Format format = Format.TABLE;

  @Mixin private ServerOptions server = new ServerOptions();

  @Override
  public Integer call() throws IOException {
    ServerClient client = server.client();
    String name = cluster == null ? ReportSource.onlyCluster(client) : cluster;
    OpenContainerList open =
        client.get(Urls.cluster(name) + "/open-containers?limit=" + limit, OpenContainerList.class);
    PrintWriter out = command.commandLine().getOut();
    out.print(
        switch (format) {
          case TABLE -> table(open.containers());
          case JSON -> Json.pretty(open);
          case CSV -> csv(open.containers());
        });
    out.flush();
    return 0;
  }

  private static String table(List<OpenContainer> containers) {
    if (containers.isEmpty()) {
      return "Every container has ended.\n";
    }
    return new Table<OpenContainer>()
        .text("Container", OpenContainer::containerId)
        .text("State", open -> open.running() ? "running" : "pending")
        .text("Since", open -> open.since().truncatedTo(ChronoUnit.SECONDS).toString())
        .text("Queue", OpenContainer::queue)
        .text("User", OpenContainer::user)
        .number("vcores", open -> Table.decimal(open.vcores(), 2))
        .number("MB", open -> Table.decimal((double) open.memoryMb(), 0))
        .write(containers);
  }

  private static String csv(List<OpenContainer> containers) {
    return new Csv<OpenContainer>()
        .text("containerId", OpenContainer::containerId)
        .text("running", open -> Boolean.toString(open.running()))
        .text("since", open -> open.since().toString())
        .text("queue", OpenContainer::queue)
        .text("user", OpenContainer::user)
        .text("applicationId", OpenContainer::applicationId)
        .number("vcores", OpenContainer::vcores)
        .number("memoryMb", OpenContainer::memoryMb)
        .write(containers);
  }
}
