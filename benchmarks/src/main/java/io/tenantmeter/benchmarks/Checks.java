package io.tenantmeter.benchmarks;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.offline.FileLedger;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.benchmarks.load.ClusterTotals;
import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.benchmarks.rig.Broker;
import io.tenantmeter.benchmarks.rig.LatestValues;
import io.tenantmeter.benchmarks.rig.Product;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.avro.RowScope;
import io.tenantmeter.schemas.avro.TenantUtilization;
import io.tenantmeter.schemas.serde.AvroDeserializer;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.topology.events.EventMapper;
import java.util.List;
import java.util.Objects;

/** A fast wrong answer is no result: each of these ends the benchmark if the product has one. */
final class Checks {
  private Checks() {}

  static void totals(Workload workload, Product product) {
    totals(workload.totals(), product.reports().report(workload.cluster(), Query.ALL));
  }

  /** Against the generator's own sums, which share no code with the product. */
  static void totals(ClusterTotals expected, Report report) {
    List<TenantRow> rows = report.tenants();
    agree(
        "The report's totals",
        expected,
        new ClusterTotals(
            rows.stream().mapToLong(TenantRow::containersStarted).sum(),
            rows.stream().mapToDouble(TenantRow::vcoreSeconds).sum(),
            rows.stream()
                .mapToDouble(row -> Objects.requireNonNullElse(row.usedVcoreSeconds(), 0.0))
                .sum()));
  }

  /** The queues' latest rows on each reporting topic must add up to the same. */
  static void reportingTopics(Workload workload, Broker broker, TopicNames topics) {
    for (String topic : List.of(topics.minuteRows(), topics.hourRows())) {
      try (var reader = new LatestValues(broker, topic);
          var rows = new AvroDeserializer<TenantUtilization>(broker.registry())) {
        ClusterTotals sum =
            reader.readToEnd().stream()
                .map(value -> requireNonNull(rows.deserialize(topic, value)))
                .filter(row -> row.getScope() == RowScope.POOL)
                .map(
                    row ->
                        new ClusterTotals(
                            row.getContainersStarted(),
                            row.getVcoreSeconds(),
                            row.getCpu().getUsed()))
                .reduce(ClusterTotals.NONE, ClusterTotals::plus);
        agree("Topic " + topic, workload.totals(), sum);
      }
    }
  }

  /** Every field of every row, against what {@code report FILE} makes of the same events. */
  static void againstFile(Workload workload, Reports actual, List<Query> queries) {
    FileLedger ledger = new FileLedger();
    EventMapper mapper = new EventMapper(false);
    workload.again().forEach(event -> ledger.add(mapper.map(event)));
    Reports expected = ledger.finish();
    for (Query query : queries) {
      agree(
          query.toString(),
          expected.report(workload.cluster(), query).tenants(),
          actual.report(workload.cluster(), query).tenants());
    }
  }

  private static <T> void agree(String what, T expected, T actual) {
    List<String> differences = Agreement.differences(expected, actual);
    if (!differences.isEmpty()) {
      throw new CommandFailure(
          "Wrong answer. %s: %d differences, the first at %s"
              .formatted(what, differences.size(), differences.get(0)));
    }
  }
}
