package io.tenantmeter.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.accounting.report.Query;

/** What reports must be, worked out without the product. */
public interface ExpectedReports {
  /** The report as JSON, without what a server adds and without the fields that findings use. */
  JsonNode report(String cluster, Query query);
}
