package io.tenantmeter.topology.proof;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.Step;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Case;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Laws;
import io.tenantmeter.testkit.Queries;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.history.Property;
import io.tenantmeter.testkit.reference.Reference;
import io.tenantmeter.testkit.rows.TopicRows;
import io.tenantmeter.topology.runtime.DrivenPipeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The stores and the reporting topics, against the worked cases and the reference. */
class TopologyReportTest {
  @TempDir Path directory;

  @ParameterizedTest
  @MethodSource("io.tenantmeter.testkit.Case#all")
  void givesTheWorkedAnswers(Case worked) {
    try (DrivenPipeline pipeline = start()) {
      worked.events().forEach(event -> pipeline.send(List.of(event)));
      pipeline.catchUp();

      worked.verify(pipeline.reports());
      rows(pipeline, TopicNames.DEFAULT.hourRows())
          .verify(new Reference(worked.events()), Queries.WHOLE);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheReferenceInAnyOrderAndAnyBatches(int seed) {
    List<Event> history = Histories.random(seed);
    List<Query> queries = Queries.around(history, seed, 4);

    Property.check(
        seed % 4 == 0 ? history : new Dice(seed).shuffledWithRepeats(history),
        events -> {
          try (DrivenPipeline pipeline = start()) {
            sendInBatches(pipeline, events, new Dice(seed));
            verifyAll(pipeline, new Reference(events), queries, new Dice(seed));
          }
        });
  }

  /** Each step corrects rows that were already swept and published. */
  @ParameterizedTest
  @MethodSource("fewSeeds")
  void agreesWithTheReferenceAfterEverySingleEvent(int seed) {
    Dice dice = new Dice(seed);

    Property.check(
        dice.shuffled(Histories.cluster(dice, "a", Duration.ofMinutes(dice.oneOf(5, 20, 70)), 4)),
        events -> {
          try (DrivenPipeline pipeline = start()) {
            TopicRows hours = new TopicRows();
            for (int sent = 1; sent <= events.size(); sent++) {
              pipeline.send(events.subList(sent - 1, sent));
              pipeline.catchUp();
              Reference reference = new Reference(events.subList(0, sent));
              reference.verify(pipeline.reports(), Queries.WHOLE);
              readInto(hours, pipeline, TopicNames.DEFAULT.hourRows())
                  .verify(reference, Queries.WHOLE);
            }
          }
        });
  }

  @ParameterizedTest
  @MethodSource("fewSeeds")
  void choosesAmongTiedSnapshotsAsAFileDoes(int seed) {
    Dice dice = new Dice(seed);
    List<Event> history = Histories.withTiedSnapshots(seed);

    try (DrivenPipeline pipeline = start()) {
      sendInBatches(pipeline, dice.shuffledWithRepeats(history), dice);

      Agreement.assertAgrees(
          "the stores",
          OfflineReportTest.reportsOf(history).report(Event.DEFAULT_CLUSTER, Query.ALL),
          pipeline.reports().report(Event.DEFAULT_CLUSTER, Query.ALL));
    }
  }

  static IntStream seeds() {
    return Property.seeds(20);
  }

  static IntStream fewSeeds() {
    return Property.seeds(6);
  }

  private static void sendInBatches(DrivenPipeline pipeline, List<Event> events, Dice dice) {
    for (List<Event> batch : dice.batches(events, dice.oneOf(3, 30, 30, 1_000))) {
      pipeline.send(batch);
      if (dice.chance(0.05)) {
        pipeline.catchUp();
      } else if (dice.chance(0.3)) {
        pipeline.advance(Duration.ofMillis(dice.oneOf(100, 2_000, 90_000)));
      }
    }
    pipeline.catchUp();
  }

  private static void verifyAll(
      DrivenPipeline pipeline, Reference reference, List<Query> queries, Dice dice) {
    Reports reports = pipeline.reports();
    reference.verify(reports, queries);
    for (String cluster : reference.clusters()) {
      Laws.verifySeries(
          reports, reference, cluster, dice.oneOf(queries), dice.oneOf(Step.values()));
      Laws.verifyApplications(reports, cluster, dice.oneOf(queries), 2);
    }
    rows(pipeline, TopicNames.DEFAULT.minuteRows()).verify(reference, Queries.WHOLE);
    rows(pipeline, TopicNames.DEFAULT.hourRows()).verify(reference, Queries.WHOLE);
    assertThat(pipeline.read(TopicNames.DEFAULT.deadLetters())).isEmpty();
  }

  private static TopicRows rows(DrivenPipeline pipeline, String topic) {
    return readInto(new TopicRows(), pipeline, topic);
  }

  private static TopicRows readInto(TopicRows rows, DrivenPipeline pipeline, String topic) {
    pipeline.read(topic).forEach(record -> rows.accept(record.key(), pipeline.row(record.value())));
    return rows;
  }

  private DrivenPipeline start() {
    return new DrivenPipeline(directory.resolve(UUID.randomUUID().toString()));
  }
}
