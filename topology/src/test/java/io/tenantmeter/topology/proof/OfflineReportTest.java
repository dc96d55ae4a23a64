package io.tenantmeter.topology.proof;

import io.tenantmeter.accounting.offline.FileLedger;
import io.tenantmeter.accounting.report.ClusterSpan;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.Step;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Case;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Laws;
import io.tenantmeter.testkit.Queries;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.history.Property;
import io.tenantmeter.testkit.reference.Reference;
import io.tenantmeter.topology.events.EventMapper;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reports from files, against the worked cases and the reference. */
public class OfflineReportTest {
  @ParameterizedTest
  @MethodSource("io.tenantmeter.testkit.Case#all")
  void givesTheWorkedAnswers(Case worked) {
    worked.verify(reportsOf(worked.events()));
    worked.verify(reportsOf(new Dice(1).shuffledWithRepeats(worked.events())));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheReferenceInAnyOrderAndWithRepeats(int seed) {
    List<Event> history = Histories.random(seed);
    List<Query> queries = Queries.around(history, seed, 6);

    Property.check(
        seed % 3 == 0 ? history : new Dice(seed).shuffledWithRepeats(history),
        events -> new Reference(events).verify(reportsOf(events), queries));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void agreesWithTheReferenceOverMonths(int seed) {
    List<Event> history = Histories.cluster(new Dice(seed), "quiet", Duration.ofDays(70), 8);
    List<Query> queries = Queries.around(history, seed, 4);

    Property.check(
        new Dice(seed).shuffled(history),
        events -> new Reference(events).verify(reportsOf(events), queries));
  }

  @ParameterizedTest
  @MethodSource("fewSeeds")
  void seriesWindowsMergeToTheReport(int seed) {
    Dice dice = new Dice(seed);
    List<Event> history = Histories.random(seed);
    Query query = dice.oneOf(Queries.around(history, seed, 8));

    Property.check(
        history,
        events -> {
          Reports reports = reportsOf(events);
          Reference reference = new Reference(events);
          for (String cluster : reference.clusters()) {
            for (Step step : Step.values()) {
              Laws.verifySeries(reports, reference, cluster, query, step);
            }
          }
        });
  }

  @ParameterizedTest
  @MethodSource("fewSeeds")
  void applicationsAddUpToTheirTenant(int seed) {
    List<Event> history = Histories.random(seed);
    List<Query> queries = Queries.around(history, seed, 3);

    Property.check(
        new Dice(seed).shuffledWithRepeats(history),
        events -> {
          Reports reports = reportsOf(events);
          for (ClusterSpan span : reports.clusters()) {
            queries.forEach(query -> Laws.verifyApplications(reports, span.cluster(), query, 2));
          }
        });
  }

  @ParameterizedTest
  @MethodSource("fewSeeds")
  void snapshotsThatShareATimeAreChosenByContent(int seed) {
    List<Event> history = Histories.withTiedSnapshots(seed);
    Reports one = reportsOf(history);
    Reports other = reportsOf(new Dice(seed).shuffledWithRepeats(history));

    Agreement.assertAgrees(
        "another order",
        one.report(Event.DEFAULT_CLUSTER, Query.ALL),
        other.report(Event.DEFAULT_CLUSTER, Query.ALL));
  }

  static IntStream seeds() {
    return Property.seeds(100);
  }

  static IntStream fewSeeds() {
    return Property.seeds(25);
  }

  public static Reports reportsOf(List<Event> events) {
    FileLedger ledger = new FileLedger();
    EventMapper mapper = new EventMapper(true);
    events.forEach(event -> ledger.add(mapper.map(event)));
    return ledger.finish();
  }
}
