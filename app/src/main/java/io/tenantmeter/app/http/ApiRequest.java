package io.tenantmeter.app.http;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.app.report.Parameters;
import io.tenantmeter.app.report.QueryParameters;
import java.time.Instant;
import java.util.Map;

/** What a route's handler knows of a request, and the data that its caller may see. */
public final class ApiRequest {
  private final Map<String, String> segments;
  private final Parameters parameters;
  private final String body;
  private final Access access;
  private final Deployment deployment;
  private final boolean forwarded;

  ApiRequest(
      Map<String, String> segments,
      Parameters parameters,
      String body,
      Access access,
      Deployment deployment,
      boolean forwarded) {
    this.segments = segments;
    this.parameters = parameters;
    this.body = body;
    this.access = access;
    this.deployment = deployment;
    this.forwarded = forwarded;
  }

  /** The path's {@code {cluster}}. */
  public String cluster() {
    return segment("cluster");
  }

  public String segment(String name) {
    return requireNonNull(segments.get(name), name);
  }

  public Parameters parameters() {
    return parameters;
  }

  public Query query() {
    return QueryParameters.parse(parameters, Instant.now());
  }

  public String body() {
    return body;
  }

  public Access access() {
    return access;
  }

  /** Every cluster, whichever instance holds it, with only the tenants that the caller may see. */
  public Reports reports() {
    return access.limited() ? new LimitedReports(unlimitedReports(), access) : unlimitedReports();
  }

  /** The same with every tenant. The handler must itself leave out what the caller may not see. */
  public Reports unlimitedReports() {
    return new RoutedReports(deployment, forwarded);
  }

  Deployment deployment() {
    return deployment;
  }
}
