package io.tenantmeter.analysis.findings;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Series;
import io.tenantmeter.accounting.report.Step;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.analysis.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A queue that waited while below its fair share, and who was above theirs then. */
final class BelowFairShareRule {
  /** Well inside what a series may hold, so that findings stay quick with many queues. */
  private static final long MAX_SERIES_ROWS = 50_000;

  private static final long MAX_WINDOWS = 2_000;
  private static final int MAX_OTHERS = 3;

  /** Pairing every starved queue with every other would grow with the square of their number. */
  private static final int MAX_ABOVE_IN_A_WINDOW = 20;

  private final Evidence evidence;

  BelowFairShareRule(Evidence evidence) {
    this.evidence = evidence;
  }

  List<Finding> find() {
    List<TenantRow> starved =
        evidence.report.tenants().stream()
            .filter(row -> evidence.isLongWait(secondsBelow(row)))
            .toList();
    if (starved.isEmpty()) {
      return List.of();
    }
    Series series = finestSeries();
    Map<String, Map<String, Double>> overlaps = overlaps(series, starved);
    return starved.stream()
        .map(row -> finding(row, greatest(overlaps.get(row.tenantName())), series.step()))
        .toList();
  }

  private Series finestSeries() {
    Report report = evidence.report;
    Duration range = Duration.between(requireNonNull(report.from()), requireNonNull(report.to()));
    long windows = Math.min(MAX_WINDOWS, MAX_SERIES_ROWS / report.tenants().size());
    // Minute rows expire only once they are final.
    Instant finalBefore = report.finalBefore();
    boolean hasMinutes =
        finalBefore == null || !requireNonNull(report.from()).isBefore(finalBefore);
    Step step;
    if (hasMinutes && range.toMinutes() <= windows) {
      step = Step.MINUTE;
    } else if (range.toHours() <= windows) {
      step = Step.HOUR;
    } else {
      step = range.toDays() <= windows ? Step.DAY : Step.MONTH;
    }
    return evidence.reports.series(report.cluster(), evidence.query, step, null);
  }

  /** For each starved queue: who was above their share in its windows, and for at most how long. */
  private static Map<String, Map<String, Double>> overlaps(Series series, List<TenantRow> starved) {
    Map<String, Map<String, Double>> overlaps = new HashMap<>();
    starved.forEach(row -> overlaps.put(row.tenantName(), new TreeMap<>()));
    for (Series.Window window : series.windows()) {
      List<TenantRow> above =
          window.tenants().stream()
              .filter(row -> secondsAbove(row) > 0)
              .sorted(Comparator.comparingDouble(BelowFairShareRule::secondsAbove).reversed())
              .limit(MAX_ABOVE_IN_A_WINDOW)
              .toList();
      for (TenantRow waiting : window.tenants()) {
        Map<String, Double> others = overlaps.get(waiting.tenantName());
        if (others == null || secondsBelow(waiting) == 0) {
          continue;
        }
        for (TenantRow other : above) {
          if (!other.tenantName().equals(waiting.tenantName())) {
            double seconds = Math.min(secondsBelow(waiting), secondsAbove(other));
            others.merge(other.tenantName(), seconds, Double::sum);
          }
        }
      }
    }
    return overlaps;
  }

  private static List<Map.Entry<String, Double>> greatest(@Nullable Map<String, Double> seconds) {
    return requireNonNull(seconds).entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MAX_OTHERS)
        .toList();
  }

  private Finding finding(TenantRow row, List<Map.Entry<String, Double>> others, Step step) {
    String queue = row.tenantName();
    Draft draft =
        new Draft(Finding.Rule.BELOW_FAIR_SHARE, queue, queue + " waited below its fair share")
            .say(
                "For %s it had containers waiting while it held less than its fair share.",
                evidence.partOfPeriod(secondsBelow(row)))
            .number("belowFairShareSeconds", secondsBelow(row))
            .number("contentionSeconds", row.contentionSeconds())
            .otherTenants(others.stream().map(Map.Entry::getKey).toList());
    describeShortfall(row, draft);
    if (!others.isEmpty()) {
      List<String> names =
          others.stream()
              .map(other -> other.getKey() + " (up to " + Words.duration(other.getValue()) + ")")
              .toList();
      draft.say(
          "Above their own share in the same %ss: %s.",
          step.name().toLowerCase(Locale.ROOT), Words.list(names));
    }
    return draft.finish(
        evidence.report, secondsBelow(row) / evidence.report.seconds(), setting(row, others));
  }

  private static String setting(TenantRow row, List<Map.Entry<String, Double>> others) {
    // In a full cluster somebody held its share, even if the caller may not see who.
    boolean wasFull =
        MeasuredResource.orZero(row.contentionClusterFullSeconds()) >= secondsBelow(row) / 2;
    if (others.isEmpty() && !wasFull) {
      return "Limits other than the share: maxAMShare, maximum-am-resource-percent,"
          + " user-limit-factor, node labels, or containers too large for any free node.";
    }
    return "Preemption for this queue (fairSharePreemptionTimeout,"
        + " yarn.resourcemanager.scheduler.monitor.enable, or YuniKorn's preemption.delay)"
        + (others.isEmpty() ? "." : ", or a max on " + others.get(0).getKey() + ".");
  }

  /** These means cover all of its waiting, so they may show no shortfall; then they say nothing. */
  private static void describeShortfall(TenantRow row, Draft draft) {
    for (MeasuredResource resource : MeasuredResource.values()) {
      double held = MeasuredResource.orZero(resource.allocationInContention(row));
      double share = MeasuredResource.orZero(resource.fairShareInContention(row));
      if (held < share) {
        draft
            .say(
                "Over all its waiting it held %s on average, against a share of %s.",
                resource.describe(held), resource.format(share))
            .number("allocated" + resource.suffix, held)
            .number("fairShare" + resource.suffix, share);
        return;
      }
    }
  }

  private static double secondsBelow(TenantRow row) {
    return MeasuredResource.orZero(row.contentionBelowFairShareSeconds());
  }

  private static double secondsAbove(TenantRow row) {
    return MeasuredResource.orZero(row.aboveFairShareSeconds());
  }
}
