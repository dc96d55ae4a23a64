package io.tenantmeter.accounting.query;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.model.Names;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.report.Applications;
import io.tenantmeter.accounting.report.BadQueryException;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.QueueTree;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.Series;
import io.tenantmeter.accounting.report.Step;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sums.Sums;
import io.tenantmeter.accounting.sums.WindowRows;
import io.tenantmeter.accounting.time.Minutes;
import io.tenantmeter.accounting.time.Range;
import io.tenantmeter.accounting.time.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The answers to queries, for any place that can lend a cluster's {@link History}. */
public abstract class HistoryReports implements Reports {
  private static final int MAX_SERIES_ROWS = 200_000;

  /** Runs a reading of one cluster. It may run it again, so the reading must have no effects. */
  protected abstract <T> T read(String cluster, Function<History, T> reading);

  @Override
  public final Report report(String cluster, Query query) {
    return read(cluster, history -> report(cluster, query, history));
  }

  @Override
  public final Series series(String cluster, Query query, Step step, @Nullable String tenant) {
    return read(cluster, history -> series(cluster, query, step, tenant, history));
  }

  @Override
  public final QueueTree queues(String cluster) {
    return read(cluster, history -> history.latest().queueTree(cluster, history.caughtUp()));
  }

  @Override
  public final Applications applications(
      String cluster, Query query, String tenant, Applications.Order order, int limit) {
    String name = tenantName(query, tenant);
    Predicate<String> wanted = row -> belongs(Owner.ofName(row), query, name);
    return read(
        cluster,
        history -> {
          WindowRows windowRows = sumWhole(history, query, Scope.APPLICATION, wanted).tenants;
          return ApplicationRows.of(cluster, name, windowRows, order, limit, history);
        });
  }

  private record Whole(WindowRows tenants, Sums cluster) {}

  private static Report report(String cluster, Query query, History history) {
    Range range = range(history, query);
    Whole sums = sumWhole(history, query, scope(query), tenant -> true);
    Rows rows = new Rows(sums.cluster);
    Span span = history.span();
    long fromMs = range.isEmpty() ? 0 : Math.max(span.startMs(), range.from() * MINUTE_MS);
    long toMs = range.isEmpty() ? 0 : Math.min(span.endMs(), range.to() * MINUTE_MS);
    return new Report(
        cluster,
        fromMs < toMs ? Instant.ofEpochMilli(fromMs) : null,
        fromMs < toMs ? Instant.ofEpochMilli(toMs) : null,
        query.tenantType(),
        rows.seconds(),
        rows.silentSeconds(),
        rows.tenants(scope(query), sums.tenants),
        rows.totals(cluster, range.from()),
        history.finalBefore(),
        history.caughtUp());
  }

  private static Series series(
      String cluster, Query query, Step step, @Nullable String tenant, History history) {
    List<Bucket> buckets = new Buckets(query.selection()).steps(range(history, query), step);
    Predicate<String> wanted = tenant == null ? any -> true : tenantName(query, tenant)::equals;
    List<Series.Window> windows = new ArrayList<>();
    AtomicLong rowCount = new AtomicLong();
    history.sum(
        scope(query),
        wanted,
        buckets,
        (bucket, windowRows, clusterSums) -> {
          Rows rows = new Rows(clusterSums);
          List<TenantRow> tenants = rows.tenants(scope(query), windowRows);
          if (rowCount.addAndGet(tenants.size()) > MAX_SERIES_ROWS) {
            throw new BadQueryException(
                "step gives more than %d rows; choose a longer step, a shorter range or a tenant"
                    .formatted(MAX_SERIES_ROWS));
          }
          if (rows.seconds() > 0 || !tenants.isEmpty()) {
            windows.add(window(cluster, bucket.window(), rows, tenants));
          }
        });
    windows.sort(Comparator.comparing(Series.Window::from));
    return new Series(
        cluster, query.tenantType(), step, windows, history.finalBefore(), history.caughtUp());
  }

  private static Series.Window window(
      String cluster, Range window, Rows rows, List<TenantRow> tenants) {
    return new Series.Window(
        Minutes.start(window.from()),
        Minutes.start(window.to()),
        rows.seconds(),
        rows.silentSeconds(),
        tenants,
        rows.totals(cluster, window.from()));
  }

  private static Whole sumWhole(
      History history, Query query, Scope scope, Predicate<String> wanted) {
    List<Whole> found = new ArrayList<>(1);
    history.sum(
        scope,
        wanted,
        new Buckets(query.selection()).whole(range(history, query)),
        (bucket, tenants, cluster) -> found.add(new Whole(tenants, cluster)));
    return found.isEmpty() ? new Whole(new WindowRows(), new Sums()) : found.get(0);
  }

  private static Range range(History history, Query query) {
    Instant expiredBefore = history.expiredBefore();
    Instant from = query.selection().from();
    if (expiredBefore != null && from != null && from.isBefore(expiredBefore)) {
      throw new BadQueryException(
          "from is before " + expiredBefore + ", and rows that old are no longer kept");
    }
    return new Buckets(query.selection()).clip(history.span().minutes());
  }

  private static Scope scope(Query query) {
    if (query.tenantType() == TenantType.USER) {
      return Scope.USER;
    }
    return query.rollup() ? Scope.POOL_ROLLUP : Scope.POOL;
  }

  private static String tenantName(Query query, String tenant) {
    return query.tenantType() == TenantType.USER ? tenant : Names.queuePath(tenant);
  }

  private static boolean belongs(Owner owner, Query query, String tenant) {
    return switch (scope(query)) {
      case USER -> owner.user().equals(tenant);
      case POOL_ROLLUP -> Names.isWithin(owner.queue(), tenant);
      default -> owner.queue().equals(tenant);
    };
  }
}
