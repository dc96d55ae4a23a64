package io.tenantmeter.app.report;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.server.api.Format;
import io.tenantmeter.server.api.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of a command that works something out from reports, and how it prints that. */
public final class AnalysisOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--format", paramLabel = "table|json|csv", description = "Default: table.")
  private Format format = Format.TABLE;

  @Mixin private QueryOptions queryOptions = new QueryOptions();
  @Mixin private ReportSource source = new ReportSource();

  public Query query() {
    return queryOptions.query();
  }

  /** Reads the files, or finds the server. */
  public ReportSource.Opened open() throws IOException {
    return source.open(false);
  }

  /** Prints the result in the chosen format. CSV has no place for remarks: they go to stderr. */
  public void print(
      Object result, Supplier<String> table, Supplier<String> csv, Supplier<String> remarks)
      throws IOException {
    PrintWriter out = command.commandLine().getOut();
    out.print(
        switch (format) {
          case TABLE -> table.get();
          case JSON -> Json.pretty(result);
          case CSV -> csv.get();
        });
    out.flush();
    if (format == Format.CSV) {
      command.commandLine().getErr().append(remarks.get()).flush();
    }
  }
}
