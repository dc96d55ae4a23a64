package io.tenantmeter.server.routes;

import io.tenantmeter.analysis.chargeback.Rates;
import io.tenantmeter.analysis.chargeback.RatesFile;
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
