package io.tenantmeter.server.security;

import io.tenantmeter.accounting.report.Applications;
import io.tenantmeter.accounting.report.ClusterSpan;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.QueueTree;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.Series;
import io.tenantmeter.accounting.report.Step;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.server.api.ApiException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reports with every trace of other tenants removed, from the totals too. */
public final class LimitedReports implements Reports {
  private final Reports all;
  private final Access access;

  public LimitedReports(Reports all, Access access) {
    this.all = all;
    this.access = access;
  }

  @Override
  public List<ClusterSpan> clusters() {
    return all.clusters();
  }

  @Override
  public Report report(String cluster, Query query) {
    Report whole = all.report(cluster, query);
    List<TenantRow> rows = visible(query, whole.tenants());
    return new Report(
        whole.cluster(),
        whole.from(),
        whole.to(),
        whole.tenantType(),
        whole.seconds(),
        whole.silentSeconds(),
        rows,
        VisibleTotals.of(cluster, query, rows, whole.seconds()),
        whole.finalBefore(),
        whole.caughtUp());
  }

  @Override
  public Series series(String cluster, Query query, Step step, @Nullable String tenant) {
    if (tenant != null) {
      requireVisible(query, tenant);
    }
    Series whole = all.series(cluster, query, step, tenant);
    List<Series.Window> windows = new ArrayList<>();
    for (Series.Window window : whole.windows()) {
      List<TenantRow> rows = visible(query, window.tenants());
      // A window with no time exists only for some tenant's count.
      if (window.seconds() > 0 || !rows.isEmpty()) {
        windows.add(
            new Series.Window(
                window.from(),
                window.to(),
                window.seconds(),
                window.silentSeconds(),
                rows,
                VisibleTotals.of(cluster, query, rows, window.seconds())));
      }
    }
    return new Series(
        whole.cluster(), whole.tenantType(), step, windows, whole.finalBefore(), whole.caughtUp());
  }

  @Override
  public QueueTree queues(String cluster) {
    QueueTree whole = all.queues(cluster);
    return new QueueTree(
        whole.cluster(),
        whole.time(),
        whole.snapshotTime(),
        whole.capacity(),
        whole.queues().stream()
            .filter(queue -> access.sees(TenantType.POOL, queue.name()))
            .toList(),
        whole.caughtUp());
  }

  @Override
  public Applications applications(
      String cluster, Query query, String tenant, Applications.Order order, int limit) {
    requireVisible(query, tenant);
    Applications whole = all.applications(cluster, query, tenant, order, limit);
    Applications.Row rest = whole.rest();
    return new Applications(
        whole.cluster(),
        whole.tenantName(),
        whole.applicationCount(),
        whole.applications().stream().map(this::withVisibleNames).toList(),
        rest == null ? null : withVisibleNames(rest),
        whole.finalBefore(),
        whole.caughtUp());
  }

  private List<TenantRow> visible(Query query, List<TenantRow> rows) {
    return rows.stream().filter(row -> access.sees(query.tenantType(), row.tenantName())).toList();
  }

  /** The answer is the same whether or not the tenant exists. */
  private void requireVisible(Query query, String tenant) {
    if (!access.sees(
        query.tenantType(), query.tenantType() == TenantType.POOL ? Access.path(tenant) : tenant)) {
      throw new ApiException(403, "This credential may not see that tenant");
    }
  }

  private Applications.Row withVisibleNames(Applications.Row row) {
    return new Applications.Row(
        row.applicationId(),
        ifVisible(TenantType.POOL, row.queue()),
        ifVisible(TenantType.USER, row.user()),
        row.vcoreSeconds(),
        row.memoryMbSeconds(),
        row.otherResourceSeconds(),
        row.usedVcoreSeconds(),
        row.usedMemoryMbSeconds(),
        row.unusedVcoreSeconds(),
        row.unusedMemoryMbSeconds(),
        row.containersStarted(),
        row.containersPreempted());
  }

  private @Nullable String ifVisible(TenantType type, @Nullable String name) {
    return name != null && access.sees(type, name) ? name : null;
  }
}
