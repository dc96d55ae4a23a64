package io.tenantmeter.topology.containers;

import static io.tenantmeter.topology.Events.CLUSTER;
import static io.tenantmeter.topology.Events.allocated;
import static io.tenantmeter.topology.Events.day;
import static io.tenantmeter.topology.Events.heartbeat;
import static io.tenantmeter.topology.Events.minute;
import static io.tenantmeter.topology.Events.released;
import static io.tenantmeter.topology.Events.usage;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.ledger.Ledger;
import io.tenantmeter.accounting.ledger.LedgerListener;
import io.tenantmeter.accounting.ledger.LedgerReader;
import io.tenantmeter.accounting.ledger.Retention;
import io.tenantmeter.accounting.ledger.RowSize;
import io.tenantmeter.accounting.ledger.WorkSchedule;
import io.tenantmeter.accounting.query.History;
import io.tenantmeter.accounting.query.HistoryReports;
import io.tenantmeter.accounting.report.ClusterSpan;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.Selection;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.time.Span;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.Queries;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.history.Property;
import io.tenantmeter.testkit.reference.Reference;
import io.tenantmeter.topology.Events;
import io.tenantmeter.topology.MemoryStore;
import io.tenantmeter.topology.proof.OfflineReportTest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What both stages cost and keep, counted in steps and bytes on stores in memory. */
class LedgerWorkTest implements WorkSchedule, LedgerListener {
  private static final int STEPS_PER_SLICE = 50;
  private static final int MONTH_MINUTES = 30 * 1440;

  private final MemoryStore containers = new MemoryStore();
  private final MemoryStore windows = new MemoryStore();
  private Instant now = day(100);
  private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
  private ContainerStore containerStore;
  private Ledger ledger;
  private long offset;

  LedgerWorkTest() {
    restart();
  }

  @Test
  void aCorrectionAMonthOldSweepsOnlyWhatItChanges() {
    loadMonth();
    long before = windows.writtenBytes();
    send(allocated(minute(60), "late", "b", 1), released(minute(80), "late"));
    assertThat(workUntilDone()).isEqualTo(1);
    assertThat(windows.writtenBytes() - before).isLessThan(before / 100);
    assertThat(Events.row(report(Query.ALL), "root.b").vcoreSeconds()).isEqualTo(1200);
  }

  @Test
  void liveMinutesShowWhileALongCorrectionIsUnderWay() {
    loadMonth();
    send(allocated(minute(60), "late", "b", 1));
    send(allocated(minute(MONTH_MINUTES), "live", "c", 1), heartbeat(minute(MONTH_MINUTES + 1)));
    assertThat(ledger.work(this, 0)).isEqualTo(Ledger.Backlog.READY);
    assertThat(Events.row(report(Query.ALL), "root.c").vcoreSeconds()).isEqualTo(60);
    assertThat(report(Query.ALL).caughtUp()).isFalse();

    workUntilDone();
    assertThat(Events.row(report(Query.ALL), "root.b").vcoreSeconds())
        .isEqualTo(60.0 * (MONTH_MINUTES - 59));
    assertThat(report(Query.ALL).caughtUp()).isTrue();
  }

  @Test
  void aLiveMinuteIsNotReadAgainAsItFills() {
    long[] scanned = new long[60];
    for (int second = 0; second < 60; second++) {
      Instant time = day(0).plusSeconds(second);
      long before = windows.scannedBytes();
      send(
          IntStream.range(0, 100)
              .mapToObj(i -> allocated(time, time + "/" + i, "a", 1))
              .toArray(Event[]::new));
      workUntilDone();
      scanned[second] = windows.scannedBytes() - before;
    }
    assertThat(scanned[59]).isLessThan(2 * scanned[5]);
    assertThat(Events.row(report(Query.ALL), "root.a").vcoreSeconds()).isEqualTo(100 * 59 * 60 / 2);
  }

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
      send(events.get(sent - 1));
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

  @Test
  void anIdGroupThatLeftTheHeapEarlyIsStillKnownAfterARestart() {
    send(allocated(minute(0), "c10", "a", 1), released(minute(1), "c10"));
    now = now.plus(Duration.ofMinutes(6));
    send(allocated(minute(0), "c11", "a", 1), released(minute(3), "c11"));
    now = now.plus(Duration.ofMinutes(6));
    // The first page is due, and takes c11 along; this end then brings c11 back.
    send(released(minute(2), "c11"));
    restart();
    now = now.plus(Duration.ofMinutes(11));
    send(heartbeat(minute(5)));
    restart();
    send(allocated(minute(0), "c10", "a", 1), released(minute(2), "c11"));
    workUntilDone();
    assertThat(Events.row(report(Query.ALL), "root.a").vcoreSeconds()).isEqualTo(180);
    assertThat(containerStore.counts.toStatus().repeats()).isEqualTo(2);
  }

  @Test
  void decadesOfQuietCostAFewKeys() {
    Instant longAgo = Instant.parse("1981-01-01T00:00:30Z");
    send(allocated(longAgo, "c", "a", 1), heartbeat(day(0)));
    assertThat(workUntilDone()).isEqualTo(1);
    assertThat(windows.size()).isLessThan(100);
    assertThat(Events.row(report(Query.ALL), "root.a").vcoreSeconds())
        .isEqualTo((double) Duration.between(longAgo, day(0)).toSeconds());
  }

  @Test
  void aSampleCostsNoMoreAfterThousandsOfGaps() {
    long[] written = new long[3];
    for (int i = 0; i < 3000; i++) {
      long before = containers.writtenBytes();
      send(usage(day(0).plusSeconds(2L * i + 1), "c", "a", 1000));
      written[i / 1000] += containers.writtenBytes() - before;
    }
    assertThat((double) written[2]).isLessThan(1.1 * (double) written[0]);

    restart();
    send(usage(day(0).plusSeconds(6000), "c", "a", 6_000_000));
    workUntilDone();
    assertThat(Events.row(report(Query.ALL), "root.a").usedVcoreSeconds()).isEqualTo(6000);
  }

  @Test
  void rowsTooLargeForOneRecordAreSplitAndLeaveNothingBehind() {
    String padding = "q".repeat(400);
    for (int vcores = 1; vcores <= 2; vcores++) {
      int size = vcores;
      send(
          IntStream.range(0, 4000)
              .mapToObj(i -> allocated(day(0), "c" + i, padding + i, size))
              .toArray(Event[]::new));
      send(heartbeat(minute(1)));
      workUntilDone();
      assertThat(report(Query.ALL).tenants())
          .hasSize(4000)
          .allMatch(row -> row.vcoreSeconds() == 60 * size);
    }
    assertThat(windows.largestValueBytes()).isLessThan(1 << 20);
    ledger.forget(offset++, CLUSTER, 0);
    workUntilDone();
    assertThat(windows.size()).as("the totals and the head").isEqualTo(2);
  }

  @Test
  void aQueryThatACommitOvertakesIsReadAgain() {
    send(allocated(day(0), "c", "a", 1), heartbeat(day(0).plusSeconds(1)));
    workUntilDone();
    AtomicInteger readings = new AtomicInteger();
    Span span =
        new LedgerReader(windows)
            .read(
                CLUSTER,
                null,
                history -> {
                  if (readings.getAndIncrement() == 0) {
                    send(heartbeat(day(0).plusSeconds(2)), allocated(day(0), "d", "a", 1));
                    workUntilDone();
                  }
                  history.latest();
                  return history.span();
                });
    assertThat(span.endMs()).isEqualTo(day(0).plusSeconds(2).toEpochMilli());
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
      send(event);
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

  @Override
  public BooleanSupplier slice() {
    AtomicInteger steps = new AtomicInteger();
    return () -> steps.incrementAndGet() < STEPS_PER_SLICE;
  }

  @Override
  public long watermarkMinute(String cluster) {
    return Long.MAX_VALUE;
  }

  @Override
  public boolean refreshOpenHour() {
    return true;
  }

  @Override
  public boolean wantsRows(RowSize size, Scope scope) {
    return false;
  }

  @Override
  public void row(Row row) {}

  @Override
  public void finality(String cluster, long generation, long finalBeforeMs) {}

  static IntStream seeds() {
    return Property.seeds(12);
  }

  /** With the fields that the reference lacks. */
  private static List<Record> totals(Reports reports) {
    Report report = reports.report("a", new Query(Selection.ALL, TenantType.POOL, true));
    return Stream.<Record>concat(Stream.of(report.totals()), report.tenants().stream()).toList();
  }

  private void restart() {
    containerStore = new ContainerStore(containers, clock, 1);
    ledger = new Ledger(windows, Retention.DEFAULT, this);
  }

  private void loadMonth() {
    send(allocated(day(0), "old", "a", 1));
    send(
        IntStream.rangeClosed(0, MONTH_MINUTES / 10)
            .mapToObj(i -> heartbeat(minute(10L * i)))
            .toArray(Event[]::new));
    workUntilDone();
  }

  private void send(Event... events) {
    containerStore.tidy(() -> true);
    containerStore.begin();
    Arrays.stream(events).forEach(containerStore::add);
    containerStore.flush(batch -> ledger.accept(offset++, batch, 0));
  }

  private int workUntilDone() {
    int rounds = 1;
    while (ledger.work(this, 0) != Ledger.Backlog.NONE) {
      assertThat(rounds++).isLessThan(10_000);
    }
    return rounds;
  }

  private Report report(Query query) {
    return reports().report(CLUSTER, query);
  }

  private Reports reports() {
    return new HistoryReports() {
      @Override
      public List<ClusterSpan> clusters() {
        return new LedgerReader(windows)
            .progress().clusters().stream()
                .sorted(Comparator.comparing(ClusterSpan::cluster))
                .toList();
      }

      @Override
      protected <T> T read(String cluster, Function<History, T> reading) {
        return new LedgerReader(windows).read(cluster, offset - 1, reading);
      }
    };
  }
}
