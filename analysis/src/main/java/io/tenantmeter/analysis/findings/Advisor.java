package io.tenantmeter.analysis.findings;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.analysis.chargeback.Rates;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs every rule on one range, and ranks what they find. */
public final class Advisor {
  private static final Comparator<Finding> RANK =
      Comparator.comparingDouble(Finding::score)
          .reversed()
          .thenComparing(Finding::rule)
          .thenComparing(Finding::title);

  private Advisor() {}

  /** Without rates, waste is found but not priced. */
  public static Findings advise(
      Reports reports, String cluster, Query query, @Nullable Rates rates) {
    Evidence evidence = new Evidence(reports, cluster, query);
    Report report = evidence.report;
    List<Finding> found = new ArrayList<>();
    Comparison comparison = null;
    if (report.seconds() == 0) {
      evidence.note("The cluster's events cover none of the selected time.");
    } else {
      noteGaps(evidence);
      found.addAll(new OverAllocationRule(evidence, rates).find());
      found.addAll(new BelowFairShareRule(evidence).find());
      found.addAll(OwnMaxRule.find(evidence));
      found.addAll(ClusterFullRule.find(evidence));
      found.addAll(UnusedGuaranteeRule.find(evidence));
      found.addAll(LostContainersRule.find(evidence));
      comparison = compare(evidence, found);
    }
    return new Findings(
        report.cluster(),
        report.from(),
        report.to(),
        report.tenantType(),
        rates == null ? null : rates.currency(),
        found.stream().sorted(RANK).toList(),
        comparison,
        evidence.notes(),
        report.caughtUp());
  }

  private static @Nullable Comparison compare(Evidence evidence, List<Finding> found) {
    Optional<PeriodPair> periods = PeriodPair.find(evidence);
    if (periods.isEmpty()) {
      evidence.note("Changes are not judged: there is too little history to compare with.");
      return null;
    }
    Comparison comparison = periods.get().comparison();
    found.addAll(LargeChangeRule.find(evidence, periods.get(), comparison));
    return comparison;
  }

  private static void noteGaps(Evidence evidence) {
    Report report = evidence.report;
    if (!report.caughtUp()) {
      evidence.note("The server has input or corrections that these findings still lack.");
    }
    if (report.silentSeconds() > 0) {
      evidence.note(
          "No event covers "
              + evidence.partOfPeriod(report.silentSeconds())
              + "; a collector may have been down.");
    }
    if (report.tenantType() == TenantType.USER) {
      evidence.note(
          "Shares, limits and guarantees belong to queues, and are not judged for users.");
    } else if (report.totals().capacitySeconds().isEmpty()) {
      evidence.note("The cluster's capacity is unknown, so a full cluster cannot be recognised.");
    }
  }
}
