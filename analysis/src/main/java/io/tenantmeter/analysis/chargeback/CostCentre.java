package io.tenantmeter.analysis.chargeback;

import io.tenantmeter.accounting.report.TenantType;
import java.util.List;

/**
 * A group of queues or users. In a pattern, {@code *} stands for any text; a queue's pattern also
 * covers the queue's descendants.
 */
public record CostCentre(String name, List<String> queues, List<String> users) {
  boolean takes(String tenant, TenantType type) {
    if (type == TenantType.USER) {
      return users.stream().anyMatch(pattern -> matches(pattern, tenant));
    }
    return queues.stream()
        .map(CostCentre::fromRoot)
        .anyMatch(pattern -> matches(pattern, tenant) || matches(pattern + ".*", tenant));
  }

  private static String fromRoot(String pattern) {
    boolean whole =
        pattern.equals("root") || pattern.startsWith("root.") || pattern.startsWith("*");
    return whole ? pattern : "root." + pattern;
  }

  /** Not a regular expression, whose backtracking on many stars would have no useful bound. */
  private static boolean matches(String pattern, String name) {
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1) {
      return name.equals(pattern);
    }
    if (!name.startsWith(parts[0])) {
      return false;
    }
    int position = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int found = name.indexOf(parts[i], position);
      if (found < 0) {
        return false;
      }
      position = found + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return name.length() - last.length() >= position && name.endsWith(last);
  }
}
