package io.tenantmeter.analysis.chargeback;

import io.tenantmeter.analysis.chargeback.Bill.Row;
import io.tenantmeter.analysis.chargeback.Bill.Subtotal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sums of rows that are already rounded, so that a subtotal is what its rows show. */
final class Subtotals {
  private Subtotals() {}

  /** By name, with the tenants that no centre takes last. */
  static List<Subtotal> byCostCentre(List<Row> rows) {
    Map<String, List<Row>> centres = new TreeMap<>();
    List<Row> unassigned = new ArrayList<>();
    for (Row row : rows) {
      String centre = row.costCentre();
      (centre == null ? unassigned : group(centres, centre)).add(row);
    }
    List<Subtotal> subtotals = sums(centres);
    if (!centres.isEmpty() && !unassigned.isEmpty()) {
      subtotals.add(sum(null, unassigned));
    }
    return subtotals;
  }

  /** Each queue that has a descendant among the rows, with its own row if it has one. */
  static List<Subtotal> byParent(List<Row> rows) {
    Map<String, List<Row>> parents = new TreeMap<>();
    for (Row row : rows) {
      String name = row.tenantName();
      for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
        group(parents, name.substring(0, dot)).add(row);
      }
    }
    for (Row row : rows) {
      if (parents.containsKey(row.tenantName())) {
        group(parents, row.tenantName()).add(row);
      }
    }
    return sums(parents);
  }

  private static List<Row> group(Map<String, List<Row>> groups, String name) {
    return groups.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  private static List<Subtotal> sums(Map<String, List<Row>> groups) {
    List<Subtotal> subtotals = new ArrayList<>();
    groups.forEach((name, rows) -> subtotals.add(sum(name, rows)));
    return subtotals;
  }

  private static Subtotal sum(@Nullable String name, List<Row> rows) {
    return new Subtotal(
        name,
        rows.size(),
        rows.stream().mapToDouble(Row::vcoreHours).sum(),
        rows.stream().mapToDouble(Row::memoryGbHours).sum(),
        Money.sum(rows.stream().map(Row::cost).toList()));
  }
}
