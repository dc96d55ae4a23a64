package io.tenantmeter.analysis.findings;

import io.tenantmeter.analysis.text.Csv;

/** Findings for a spreadsheet. */
public final class FindingsCsv {
  private FindingsCsv() {}

  public static String of(Findings found) {
    return new Csv<Finding>()
        .text("rule", finding -> finding.rule().name())
        .text("severity", finding -> finding.severity().name())
        .number("score", Finding::score)
        .text("tenantName", Finding::tenantName)
        .text("title", Finding::title)
        .text("message", Finding::message)
        .text("setting", Finding::setting)
        .number("cost", Finding::cost)
        .text("currency", finding -> finding.cost() == null ? null : found.currency())
        .text("cluster", finding -> found.cluster())
        .text("from", finding -> finding.from().toString())
        .text("to", finding -> finding.to().toString())
        .write(found.findings());
  }
}
