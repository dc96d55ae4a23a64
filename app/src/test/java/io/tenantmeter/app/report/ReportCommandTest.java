package io.tenantmeter.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.app.Main;
import io.tenantmeter.server.api.QueryParameters;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Case;
import io.tenantmeter.testkit.history.Histories;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReportCommandTest {
  @TempDir private Path directory;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @MethodSource("io.tenantmeter.testkit.Case#all")
  void everyCaseHoldsFromAFile(Case example) throws IOException {
    String file = example.writeEvents(directory).toString();
    for (Case.Check check : example.checks()) {
      List<String> arguments =
          new ArrayList<>(List.of(file, "--format", "json", "--cluster", check.cluster()));
      QueryParameters.of(check.query())
          .forEach(
              (name, value) ->
                  arguments.add(
                      "--"
                          + name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT)
                          + "="
                          + value));
      assertThat(report(arguments.toArray(String[]::new))).as(err.toString()).isZero();
      JsonNode report = Agreement.parse(out.toString());
      Agreement.assertAgrees(arguments.toString(), check.expected(), report);
      assertThat(report.fieldNames()).toIterable().doesNotContain("finalBefore", "caughtUp");
    }
  }

  @Test
  void theTableFitsATerminal() throws IOException {
    assertThat(report(Case.recordedRun().writeEvents(directory).toString())).isZero();
    assertThat(out.toString())
        .contains("Cluster recorded")
        .containsPattern("root.analytics.adhoc +1.66 +0.55 +0.92 +2.00 +2.00 +2.71 +2.00\n");
    assertThat(out.toString().lines()).allMatch(line -> line.length() <= 80);
  }

  @Test
  void anEmptyReportSaysWhereTheEventsAre() throws IOException {
    assertThat(
            report(
                Case.named("shares-mixed").writeEvents(directory).toString(), "--month", "2020-01"))
        .isZero();
    assertThat(err.toString()).contains("from 2026-03-02T10:00:00Z to 2026-03-02T11:00:00Z");
  }

  @Test
  void severalClustersNeedAChoice() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("two.jsonl"),
            Histories.jsonLines(
                List.of(
                    Histories.heartbeat("a", 1772445600000L),
                    Histories.heartbeat("b", 1772445600000L))));
    assertThat(report(file.toString())).isNotZero();
    assertThat(report(file.toString(), "--cluster", "c")).isNotZero();
    assertThat(err.toString())
        .contains(
            "There are 2 clusters. Choose with --cluster: a, b", "Unknown cluster: c. Choose");
  }

  @Test
  void anInvalidLineStopsTheReportUnlessSkipped() throws IOException {
    Path file =
        Files.writeString(
            Case.named("usage").writeEvents(directory),
            "\nnot an event\n",
            StandardOpenOption.APPEND);
    assertThat(report(file.toString())).isNotZero();
    assertThat(out.toString()).isEmpty();
    assertThat(report(file.toString(), "--skip-invalid", "--format", "CSV")).isZero();
    assertThat(out.toString()).startsWith("tenantName,");
  }

  @Test
  void noEventsOrTwoSourcesAreErrors() throws IOException {
    String empty = Files.createFile(directory.resolve("empty.jsonl")).toString();
    assertThat(report(empty)).isNotZero();
    assertThat(report(empty, "--server", "http://unused.invalid")).isNotZero();
    assertThat(err.toString()).contains("holds no events", "not both");
  }

  private int report(String... arguments) {
    out.getBuffer().setLength(0);
    return Main.commandLine(Map.of())
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(Stream.concat(Stream.of("report"), Stream.of(arguments)).toArray(String[]::new));
  }
}
