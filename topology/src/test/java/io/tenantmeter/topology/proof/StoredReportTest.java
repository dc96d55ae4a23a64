package io.tenantmeter.topology.proof;

import io.tenantmeter.accounting.ledger.MemoryStages;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.Selection;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Queries;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.history.Property;
import io.tenantmeter.testkit.reference.Reference;
import io.tenantmeter.topology.events.EventMapper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both stages on stores in memory, against the reference. */
class StoredReportTest extends MemoryStages {
  private final EventMapper mapper = new EventMapper(true);

  /** Most events come in order and extend the minute's swept part; some undo it. */
  @ParameterizedTest
  @MethodSource("seeds")
  void aLiveMinuteAgreesWithTheReferenceAsItFills(int seed) {
    Dice dice = new Dice(seed);
    List<Event> events = new ArrayList<>(Histories.cluster(dice, "a", Duration.ofMinutes(3), 25));
    for (int late = 0; late < 6; late++) {
      int from = dice.between(0, events.size() - 1);
      Event event = events.remove(from);
      events.add(Math.min(events.size(), from + dice.between(1, 30)), event);
    }
    for (int sent = 1; sent <= events.size(); sent++) {
      send(mapper.map(events.get(sent - 1)));
      workUntilDone();
      if (sent % 15 == 0) {
        Agreement.assertAgrees(
            "the stores",
            totals(OfflineReportTest.reportsOf(events.subList(0, sent))),
            totals(reports()));
      }
    }
    new Reference(events).verify(reports(), Queries.WHOLE);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void restartsAndContainersLeavingTheHeapChangeNothing(long seed) {
    List<Event> events = Histories.random(seed);
    Random random = new Random(seed);
    List<Event> twice = new ArrayList<>(events);
    twice.addAll(events);
    Collections.shuffle(twice, random);
    for (Event event : twice) {
      send(mapper.map(event));
      now = now.plusSeconds(random.nextInt(60));
      if (random.nextInt(4) == 0) {
        ledger.work(this, 0);
      }
      if (random.nextInt(15) == 0) {
        restart();
      }
    }
    workUntilDone();
    new Reference(events).verify(reports(), Queries.around(events, seed, 4));
  }

  static IntStream seeds() {
    return Property.seeds(12);
  }

  /** With the fields that the reference lacks. */
  private static List<Record> totals(Reports reports) {
    Report report = reports.report("a", new Query(Selection.ALL, TenantType.POOL, true));
    return Stream.<Record>concat(Stream.of(report.totals()), report.tenants().stream()).toList();
  }
}
