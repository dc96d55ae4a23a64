package io.tenantmeter.app.findings;

import io.tenantmeter.app.chargeback.Rates;
import io.tenantmeter.app.http.Answer;
import io.tenantmeter.app.http.ApiRequest;
import io.tenantmeter.app.http.Route;
import io.tenantmeter.app.report.Format;
import io.tenantmeter.app.report.QueryParameters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Findings over HTTP. They rest on the caller's own reports, so they name no hidden tenant. */
public final class FindingsRoute {
  private FindingsRoute() {}

  public static Route of(@Nullable Rates rates) {
    return Route.get(
        "/v1/clusters/{cluster}/findings",
        QueryParameters.namesAnd("format"),
        request -> answer(request, rates));
  }

  private static Answer answer(ApiRequest request, @Nullable Rates rates) {
    Format format =
        request.parameters().choice("format", List.of(Format.JSON, Format.CSV), Format.JSON);
    Findings found = Advisor.advise(request.reports(), request.cluster(), request.query(), rates);
    return format == Format.JSON
        ? Answer.json(found)
        : Answer.csv(found.cluster() + "-findings.csv", FindingsText.csv(found))
            .header("Tenantmeter-Caught-Up", Boolean.toString(found.caughtUp()));
  }
}
