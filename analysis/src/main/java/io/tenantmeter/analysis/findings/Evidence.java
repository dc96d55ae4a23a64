package io.tenantmeter.analysis.findings;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.QueueTree;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.analysis.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the rules read: one range's report, more on demand, and a place for what they can't judge.
 */
final class Evidence {
  private static final double LEAST_WAIT_SECONDS = 10;
  private static final double LEAST_WAIT_SHARE = 0.01;

  final Reports reports;
  final Query query;
  final Report report;
  private final List<String> notes = new ArrayList<>();
  private @Nullable Report rolledUp;
  private @Nullable Map<String, QueueTree.Queue> queues;

  Evidence(Reports reports, String cluster, Query asked) {
    this.reports = reports;
    // On rolled-up rows, each finding would be repeated for every ancestor.
    this.query = new Query(asked.selection(), asked.tenantType(), false);
    this.report = reports.report(cluster, query);
  }

  static Map<String, TenantRow> byName(Report report) {
    return report.tenants().stream().collect(Collectors.toMap(TenantRow::tenantName, row -> row));
  }

  /** Every queue but the root, with its descendants; none where the tenants are users. */
  List<TenantRow> rolledUpQueues() {
    if (query.tenantType() == TenantType.USER) {
      return List.of();
    }
    if (rolledUp == null) {
      rolledUp =
          reports.report(report.cluster(), new Query(query.selection(), TenantType.POOL, true));
    }
    return rolledUp.tenants().stream().filter(row -> !row.tenantName().equals("root")).toList();
  }

  /** The queue as it is set up now, which may differ from then; null if it is gone. */
  QueueTree.@Nullable Queue queue(String name) {
    if (queues == null) {
      queues =
          reports.queues(report.cluster()).queues().stream()
              .collect(Collectors.toMap(QueueTree.Queue::name, queue -> queue));
    }
    return queues.get(name);
  }

  /** A mean amount as a part of all that the cluster's tenants held. */
  double shareOfAllocation(MeasuredResource resource, double amount) {
    double all = resource.allocation(report.totals().all());
    return all > 0 ? amount / all : 0;
  }

  /** 1% of the cluster matters; among very many tenants, so does a quarter of an average one. */
  boolean matters(double share) {
    return share >= Math.min(0.01, 0.25 / Math.max(1, report.tenants().size()));
  }

  /** Every container waits for a moment; this much is worth a word. */
  boolean isLongWait(double seconds) {
    return seconds >= Math.max(LEAST_WAIT_SECONDS, LEAST_WAIT_SHARE * report.seconds());
  }

  /** Such as "9.5 h (6% of the period)". */
  String partOfPeriod(double seconds) {
    return Words.duration(seconds)
        + " ("
        + Words.percent(seconds / report.seconds())
        + " of the period)";
  }

  void note(String note) {
    notes.add(note);
  }

  List<String> notes() {
    return List.copyOf(notes);
  }
}
