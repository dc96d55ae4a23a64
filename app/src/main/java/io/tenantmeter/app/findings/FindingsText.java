package io.tenantmeter.app.findings;

import io.tenantmeter.app.chargeback.Paragraph;
import io.tenantmeter.app.report.Csv;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Findings for a terminal or a spreadsheet. */
final class FindingsText {
  private FindingsText() {}

  static String list(Findings found, ZoneId zone) {
    List<String> parts = new ArrayList<>();
    parts.add(Paragraph.title(found.cluster(), found.from(), found.to(), zone));
    if (found.findings().isEmpty()) {
      parts.add("No findings.\n");
    }
    int rank = 1;
    for (Finding finding : found.findings()) {
      String number = rank++ + ". ";
      String indent = " ".repeat(number.length());
      String severity = finding.severity().name().toLowerCase(Locale.ROOT);
      parts.add(
          Paragraph.wrap(number, "[" + severity + "] " + finding.title())
              + Paragraph.wrap(indent, finding.message())
              + Paragraph.wrap(indent + "Look at: ", finding.setting()));
    }
    if (!found.notes().isEmpty()) {
      parts.add(notes(found));
    }
    return String.join("\n", parts);
  }

  static String notes(Findings found) {
    return found.notes().stream()
        .map(note -> Paragraph.wrap("Note: ", note))
        .collect(Collectors.joining());
  }

  static String csv(Findings found) {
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
