package io.tenantmeter.it.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tenantmeter.accounting.offline.FileLedger;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Selection;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.QueueState;
import io.tenantmeter.schemas.avro.SchedulerSnapshot;
import io.tenantmeter.schemas.avro.SnapshotType;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.history.Histories;
import io.tenantmeter.testkit.history.Property;
import io.tenantmeter.topology.events.EventMapper;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceInformation;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.policies.ComputeFairShares;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Derived shares against Hadoop's own code, on random trees of weighted queues. Hadoop works in
 * whole numbers, so each sibling, at each level, may move a share by one unit.
 */
class HadoopFairSharesIT {
  private static final long START_MS = 1_700_000_000_000L;

  @ParameterizedTest
  @MethodSource("seeds")
  void derivedSharesAreHadoops(int seed) {
    Dice dice = new Dice(seed);
    Resource capacity =
        Resource.newInstance(dice.between(100_000, 1_000_000), dice.between(2_000, 20_000));
    List<HadoopQueue> top = HadoopQueue.randomChildren(dice, "root", capacity, dice.between(1, 3));
    Map<String, TenantRow> rows = rowsOf(capacity, top);

    compare(top, capacity, 0, queue -> true, name -> steady(rows.get(name)));
    compare(top, capacity, 0, HadoopQueue::isActive, name -> fair(rows.get(name)));
  }

  static IntStream seeds() {
    return Property.seeds(200);
  }

  private record Share(Double vcores, Double memoryMb) {}

  private static void compare(
      List<HadoopQueue> siblings,
      Resource parent,
      int slackAbove,
      Predicate<HadoopQueue> takesPart,
      Function<String, Share> ours) {
    List<HadoopQueue> sharing = siblings.stream().filter(takesPart).toList();
    ComputeFairShares.computeShares(sharing, parent, ResourceInformation.VCORES_URI);
    ComputeFairShares.computeShares(sharing, parent, ResourceInformation.MEMORY_URI);
    int slack = slackAbove + siblings.size();
    for (HadoopQueue queue : sharing) {
      Resource hadoops = queue.getFairShare();
      Share share = ours.apply(queue.getName());
      assertThat(share.vcores())
          .as("vcores of %s", queue.getName())
          .isCloseTo(hadoops.getVirtualCores(), within((double) slack));
      assertThat(share.memoryMb())
          .as("memory of %s", queue.getName())
          .isCloseTo((double) hadoops.getMemorySize(), within((double) slack));
      compare(queue.children(), hadoops, slack, takesPart, ours);
    }
  }

  private static Share steady(TenantRow row) {
    return new Share(row.avgYarnCpuSteadyFairShare(), row.avgYarnMemorySteadyFairShare());
  }

  private static Share fair(TenantRow row) {
    return new Share(
        row.avgYarnPoolFairShareCpuDuringContention(),
        row.avgYarnPoolFairShareMemoryDuringContention());
  }

  /** Active leaves wait for a minute, so that their fair shares show in the report. */
  private static Map<String, TenantRow> rowsOf(Resource capacity, List<HadoopQueue> top) {
    SchedulerSnapshot snapshot = new SchedulerSnapshot();
    snapshot.setType(SnapshotType.SNAPSHOT);
    snapshot.setTime(START_MS);
    snapshot.setCapacity(amounts(capacity));
    snapshot.setQueues(states(top).toList());
    FileLedger ledger = new FileLedger();
    EventMapper mapper = new EventMapper(false);
    ledger.add(mapper.map(Event.of(snapshot)));
    ledger.add(mapper.map(Histories.heartbeat(Event.DEFAULT_CLUSTER, START_MS + 60_000)));
    Query rollup = new Query(Selection.ALL, TenantType.POOL, true);
    return ledger.finish().report(Event.DEFAULT_CLUSTER, rollup).tenants().stream()
        .collect(Collectors.toMap(TenantRow::tenantName, row -> row));
  }

  private static Stream<QueueState> states(List<HadoopQueue> queues) {
    return queues.stream()
        .flatMap(queue -> Stream.concat(Stream.of(state(queue)), states(queue.children())));
  }

  private static QueueState state(HadoopQueue queue) {
    QueueState state = new QueueState();
    state.setName(queue.getName());
    state.setWeight((double) queue.getWeight());
    state.setMin(amounts(queue.getMinShare()));
    state.setMax(queue.isCapped() ? amounts(queue.getMaxShare()) : null);
    state.setPendingContainers(queue.isActive() ? 1L : 0L);
    return state;
  }

  private static Map<String, Double> amounts(Resource resource) {
    return Map.of(
        "vcores",
        (double) resource.getVirtualCores(),
        "memoryMb",
        (double) resource.getMemorySize());
  }
}
