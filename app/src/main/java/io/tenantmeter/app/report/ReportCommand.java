package io.tenantmeter.app.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.analysis.text.ReportCsv;
import io.tenantmeter.server.api.Format;
import io.tenantmeter.server.api.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints one report. */
@Command(
    name = "report",
    description = "Show what each tenant held, used and waited for, from files or a server.")
public final class ReportCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Option(
      names = "--format",
      paramLabel = "table|json|csv",
      description = "Default: table, which alone is rounded.")
  private Format format = Format.TABLE;

  @Mixin private QueryOptions queryOptions = new QueryOptions();
  @Mixin private ReportSource source = new ReportSource();

  @Override
  public Integer call() throws IOException {
    Query query = queryOptions.query();
    ReportSource.Opened opened = source.open(false);
    Report report = opened.reports().report(opened.cluster(), query);
    PrintWriter out = command.commandLine().getOut();
    out.print(
        switch (format) {
          case TABLE -> ReportTable.of(report, query.selection().timeZone());
          case JSON -> json(report, opened.fromServer());
          case CSV -> ReportCsv.of(report);
        });
    out.flush();
    explain(report, opened, command.commandLine().getErr());
    return 0;
  }

  private static void explain(Report report, ReportSource.Opened opened, PrintWriter err) {
    if (opened.fromServer() && !report.caughtUp()) {
      err.println("The server has input that this report does not include yet.");
    }
    if (report.from() == null) {
      opened.reports().clusters().stream()
          .filter(span -> span.cluster().equals(report.cluster()))
          .forEach(
              span ->
                  err.printf(
                      "No time is selected: the cluster's events run from %s to %s.%n",
                      span.from(), span.to()));
    }
  }

  private static String json(Report report, boolean fromServer) throws IOException {
    ObjectNode tree = Json.MAPPER.valueToTree(report);
    if (!fromServer) {
      tree.remove(List.of("finalBefore", "caughtUp"));
    }
    return Json.pretty(tree);
  }
}
