package io.tenantmeter.app.yarn;

import io.tenantmeter.accounting.report.Applications;
import io.tenantmeter.accounting.report.ClusterSpan;
import io.tenantmeter.sources.yarn.QueueNames;
import io.tenantmeter.sources.yarn.rest.App;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Our totals beside YARN's own, over the applications that both saw from start to finish.
 *
 * @param outsideSpan applications that YARN lists but that our events do not cover whole
 * @param missing applications inside our span that ran, yet have no events
 * @param rows the cluster, each user and each queue
 * @param largestDifferences the applications that are past the tolerance, worst first
 */
record Verification(
    String cluster,
    double tolerancePercent,
    boolean agrees,
    int applications,
    int outsideSpan,
    List<String> missing,
    List<Row> rows,
    List<Row> largestDifferences) {
  private static final int DIFFERENCES_SHOWN = 10;

  enum Scope {
    CLUSTER,
    USER,
    QUEUE,
    APPLICATION
  }

  /** A difference is ours less YARN's, in percent of YARN's; null where YARN's is 0. */
  record Row(
      Scope scope,
      String name,
      int applications,
      double memoryMbSeconds,
      double yarnMemoryMbSeconds,
      @Nullable Double memoryDifferencePercent,
      double vcoreSeconds,
      double yarnVcoreSeconds,
      @Nullable Double vcoreDifferencePercent,
      boolean agrees) {}

  private record Pair(App yarn, List<Applications.Row> ours) {
    double sum(ToDoubleFunction<Applications.Row> value) {
      return ours.stream().mapToDouble(value).sum();
    }

    /** YARN counts a moved application under its last queue, and may give only a short name. */
    String queue() {
      return ours.stream()
          .map(row -> String.valueOf(row.queue()))
          .filter(path -> QueueNames.names(yarn.queue(), path))
          .findFirst()
          .orElse(yarn.queue());
    }
  }

  static Verification of(
      ClusterSpan span, List<App> finished, List<Applications.Row> ours, double tolerancePercent) {
    Map<String, List<Applications.Row>> byId =
        ours.stream().collect(Collectors.groupingBy(row -> String.valueOf(row.applicationId())));
    List<App> inside =
        finished.stream()
            .filter(app -> app.startedMs() >= span.from().toEpochMilli())
            .filter(app -> app.finishedMs() <= span.to().toEpochMilli())
            .toList();
    List<Pair> pairs =
        inside.stream()
            .filter(app -> byId.containsKey(app.id()))
            .map(app -> new Pair(app, byId.getOrDefault(app.id(), List.of())))
            .toList();
    List<Row> rows =
        new ArrayList<>(rows(Scope.CLUSTER, pair -> span.cluster(), pairs, tolerancePercent));
    rows.addAll(rows(Scope.USER, pair -> pair.yarn().user(), pairs, tolerancePercent));
    rows.addAll(rows(Scope.QUEUE, Pair::queue, pairs, tolerancePercent));
    return new Verification(
        span.cluster(),
        tolerancePercent,
        rows.stream().allMatch(Row::agrees),
        pairs.size(),
        finished.size() - inside.size(),
        inside.stream()
            .filter(app -> app.memoryMbSeconds() > 0 && !byId.containsKey(app.id()))
            .map(App::id)
            .sorted()
            .toList(),
        rows,
        rows(Scope.APPLICATION, pair -> pair.yarn().id(), pairs, tolerancePercent).stream()
            .filter(row -> !row.agrees())
            .sorted(
                Comparator.comparingDouble(
                    row -> -Math.abs(row.memoryMbSeconds() - row.yarnMemoryMbSeconds())))
            .limit(DIFFERENCES_SHOWN)
            .toList());
  }

  private static List<Row> rows(
      Scope scope, Function<Pair, String> name, List<Pair> pairs, double tolerancePercent) {
    Map<String, List<Pair>> groups =
        pairs.stream().collect(Collectors.groupingBy(name, TreeMap::new, Collectors.toList()));
    return groups.entrySet().stream()
        .map(group -> row(scope, group.getKey(), group.getValue(), tolerancePercent / 100))
        .toList();
  }

  private static Row row(Scope scope, String name, List<Pair> pairs, double tolerance) {
    double memory = sum(pairs, pair -> pair.sum(Applications.Row::memoryMbSeconds));
    double vcores = sum(pairs, pair -> pair.sum(Applications.Row::vcoreSeconds));
    double containers = sum(pairs, pair -> pair.sum(Applications.Row::containersStarted));
    double yarnMemory = sum(pairs, pair -> pair.yarn().memoryMbSeconds());
    double yarnVcores = sum(pairs, pair -> pair.yarn().vcoreSeconds());
    boolean agrees =
        within(memory, yarnMemory, containers, tolerance)
            && within(vcores, yarnVcores, containers, tolerance);
    return new Row(
        scope,
        name,
        pairs.size(),
        memory,
        yarnMemory,
        percent(memory, yarnMemory),
        vcores,
        yarnVcores,
        percent(vcores, yarnVcores),
        agrees);
  }

  /** YARN rounds each container's total down, so it may be low by up to one for each. */
  private static boolean within(double ours, double yarn, double containers, double tolerance) {
    return ours >= yarn * (1 - tolerance) && ours <= (yarn + containers) * (1 + tolerance);
  }

  private static @Nullable Double percent(double ours, double yarn) {
    return yarn == 0 ? null : 100 * (ours - yarn) / yarn;
  }

  private static double sum(List<Pair> pairs, ToDoubleFunction<Pair> value) {
    return pairs.stream().mapToDouble(value).sum();
  }
}
