package io.tenantmeter.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A worked example: some events, and the reports that they must give.
 *
 * @param jsonLines the events as their file has them
 */
public record Case(String name, String jsonLines, List<Check> checks) {
  private static final String RECORDED_RUN = "recorded-run";
  private static final List<String> NAMES =
      List.of(
          "clock-change",
          "contention",
          "duplicates-and-disorder",
          "half-hour-zone",
          "lost-release",
          "observed-span",
          "rejections",
          "resize-and-move",
          "shares-edges",
          "shares-mixed",
          "shares-stated",
          "shares-weight",
          "silent-month",
          "time-weighted",
          "usage",
          "zero-resources",
          RECORDED_RUN);

  /** A query and the fields that its report must have. */
  public record Check(Query query, JsonNode expected) {
    public String cluster() {
      return expected.path("cluster").asText();
    }
  }

  /** Every case, the recorded run included. */
  public static List<Case> all() {
    return NAMES.stream().map(Case::named).toList();
  }

  /** A real run of Hadoop 3.5.0 with the Fair Scheduler, in the cluster {@code recorded}. */
  public static Case recordedRun() {
    return named(RECORDED_RUN);
  }

  public static Case named(String name) {
    List<Check> checks = new ArrayList<>();
    for (JsonNode check : Agreement.parse(resource(name, "expected.json")).path("checks")) {
      checks.add(new Check(Queries.fromJson(check.path("query")), check.path("report")));
    }
    return new Case(name, resource(name, "events.jsonl"), List.copyOf(checks));
  }

  /** In the order of the file. */
  public List<Event> events() {
    return jsonLines.lines().map(EventJson::parse).toList();
  }

  /** Writes the events to a file in the directory, for a command to read. */
  public Path writeEvents(Path directory) throws IOException {
    return Files.writeString(directory.resolve(name + ".jsonl"), jsonLines);
  }

  /** Fails unless every check holds. */
  public void verify(Reports reports) {
    for (Check check : checks) {
      Agreement.assertAgrees(
          name + ", " + check.query(),
          check.expected(),
          reports.report(check.cluster(), check.query()));
    }
  }

  @Override
  public String toString() {
    return name;
  }

  private static String resource(String name, String file) {
    String path = "cases/" + name + "/" + file;
    try (InputStream in = requireNonNull(Case.class.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
