package io.tenantmeter.app.serve;

import io.tenantmeter.app.http.Route;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The routes that are built on reports: chargeback, findings and the web page. */
public final class AnalysisRoutes {
  private AnalysisRoutes() {}

  public static List<Route> of(@Nullable Path ratesFile) {
    return List.of();
  }
}
