package io.tenantmeter.app.serve;

import io.tenantmeter.app.chargeback.ChargebackRoute;
import io.tenantmeter.app.chargeback.Rates;
import io.tenantmeter.app.chargeback.RatesFile;
import io.tenantmeter.app.findings.FindingsRoute;
import io.tenantmeter.app.http.Route;
import io.tenantmeter.app.web.WebPage;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes that are built on reports: chargeback, findings and the web page. */
public final class AnalysisRoutes {
  private AnalysisRoutes() {}

  /** With the rates in a file, if there is one. */
  public static List<Route> of(@Nullable Path ratesFile) {
    return withRates(ratesFile == null ? null : RatesFile.read(ratesFile));
  }

  public static List<Route> withRates(@Nullable Rates rates) {
    return Stream.concat(
            Stream.of(ChargebackRoute.of(rates), FindingsRoute.of(rates)),
            WebPage.routes().stream())
        .toList();
  }
}
