package io.tenantmeter.it.proof;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.it.support.KafkaFixture;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Laws;
import io.tenantmeter.testkit.Queries;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.history.Property;
import io.tenantmeter.testkit.reference.Reference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** On a real broker, the report depends on the set of events alone. */
class PartitionedPipelineIT {
  private final Broker broker = Broker.of(KafkaFixture.shared());

  @TempDir Path stateDir;

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheReferenceThroughAnyKeysPollsAndRestarts(int seed) {
    Dice dice = new Dice(seed);
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      events.addAll(
          Histories.cluster(dice, "c" + i, Duration.ofMinutes(dice.oneOf(5, 20, 70)), 15));
    }
    List<Event> sent = dice.shuffledWithRepeats(events);

    try (LivePipeline pipeline = new LivePipeline(broker, stateDir);
        Feed feed = new Feed(broker, seed)) {
      pipeline.streams = Map.of("main.consumer.max.poll.records", dice.oneOf("1", "7", "40"));
      pipeline.start();
      feed.publish(sent.subList(0, sent.size() / 2));
      pipeline.patiently().until(() -> pipeline.counts().events() > 0);
      pipeline.close();
      pipeline.streams = Map.of();
      pipeline.start();
      dice.batches(sent.subList(sent.size() / 2, sent.size()), 50).forEach(feed::publish);
      pipeline.catchUp();

      Reference reference = new Reference(events);
      reference.verify(pipeline.reports(), Queries.around(events, seed, 8));
      reference
          .clusters()
          .forEach(cluster -> Laws.verifyApplications(pipeline.reports(), cluster, Query.ALL, 3));
      broker.rows(broker.topics().minuteRows()).verify(reference, Queries.WHOLE);
      broker.rows(broker.topics().hourRows()).verify(reference, Queries.WHOLE);
      assertThat(pipeline.counts().events()).isEqualTo(sent.size());
      assertThat(broker.deadLetters()).isEmpty();
    }
  }

  static IntStream seeds() {
    return Property.seeds(1);
  }
}
