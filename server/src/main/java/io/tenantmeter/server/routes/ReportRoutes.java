package io.tenantmeter.server.routes;

import io.tenantmeter.accounting.report.Applications;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Series;
import io.tenantmeter.accounting.report.Step;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.analysis.text.ReportCsv;
import io.tenantmeter.server.api.ClusterList;
import io.tenantmeter.server.api.Format;
import io.tenantmeter.server.api.QueryParameters;
import io.tenantmeter.server.security.Access;
import java.util.List;
import java.util.Set;

/** The routes that tenants read. */
public final class ReportRoutes {
  /** Says what {@code caughtUp} says, for bodies that have no place for it. */
  static final String CAUGHT_UP = "Tenantmeter-Caught-Up";

  private static final int DEFAULT_APPLICATIONS = 20;
  private static final int MAX_APPLICATIONS = 1_000_000;

  private ReportRoutes() {}

  public static List<Route> all() {
    return List.of(
        Route.get(
            "/v1/clusters",
            Set.of(),
            request -> Answer.json(new ClusterList(request.reports().clusters()))),
        Route.get(
            "/v1/clusters/{cluster}/report",
            QueryParameters.namesAnd("format"),
            ReportRoutes::report),
        Route.get(
            "/v1/clusters/{cluster}/series",
            QueryParameters.namesAnd("step", "tenant", "format"),
            ReportRoutes::series),
        Route.get(
            "/v1/clusters/{cluster}/queues",
            Set.of(),
            request -> Answer.json(request.reports().queues(request.cluster()))),
        Route.get(
            "/v1/clusters/{cluster}/applications",
            QueryParameters.namesAnd("tenant", "order", "limit", "format"),
            ReportRoutes::applications));
  }

  private static Answer report(ApiRequest request) {
    boolean csv = wantsCsv(request);
    Query query = request.query();
    Report report = request.reports().report(request.cluster(), query);
    return csv
        ? download(request, "report", ReportCsv.of(report), report.caughtUp())
        : Answer.json(report);
  }

  private static Answer series(ApiRequest request) {
    boolean csv = wantsCsv(request);
    Query query = request.query();
    Step step = request.parameters().choice("step", Step.HOUR);
    String tenant = request.parameters().text("tenant");
    Series series =
        request
            .reports()
            .series(
                request.cluster(), query, step, tenant == null ? null : fullName(query, tenant));
    return csv
        ? download(request, "series", ReportCsv.of(series), series.caughtUp())
        : Answer.json(series);
  }

  private static Answer applications(ApiRequest request) {
    boolean csv = wantsCsv(request);
    Query query = request.query();
    Applications list =
        request
            .reports()
            .applications(
                request.cluster(),
                query,
                fullName(query, request.parameters().required("tenant")),
                request.parameters().choice("order", Applications.Order.MEMORY),
                request.parameters().integer("limit", 1, MAX_APPLICATIONS, DEFAULT_APPLICATIONS));
    return csv
        ? download(request, "applications", ReportCsv.of(list), list.caughtUp())
        : Answer.json(list);
  }

  private static String fullName(Query query, String tenant) {
    return query.tenantType() == TenantType.POOL ? Access.path(tenant) : tenant;
  }

  private static boolean wantsCsv(ApiRequest request) {
    return request.parameters().choice("format", List.of(Format.JSON, Format.CSV), Format.JSON)
        == Format.CSV;
  }

  private static Answer download(ApiRequest request, String what, String csv, boolean caughtUp) {
    return Answer.csv(request.cluster() + "-" + what + ".csv", csv)
        .header(CAUGHT_UP, Boolean.toString(caughtUp));
  }
}
