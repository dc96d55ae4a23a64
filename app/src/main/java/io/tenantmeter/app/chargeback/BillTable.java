package io.tenantmeter.app.chargeback;

import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.analysis.chargeback.Bill;
import io.tenantmeter.analysis.chargeback.Rates;
import io.tenantmeter.analysis.text.Cell;
import io.tenantmeter.analysis.text.Words;
import io.tenantmeter.app.report.Paragraph;
import io.tenantmeter.app.report.Table;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A bill for a terminal. */
final class BillTable {
  /** A tenant, or a sum below them, whose other cells are blank. */
  private record Line(String name, Bill.@Nullable Row tenant, @Nullable BigDecimal cost) {}

  private BillTable() {}

  static String of(Bill bill, ZoneId zone) {
    List<String> parts = new ArrayList<>(List.of(title(bill, zone), tenants(bill)));
    if (!bill.costCentres().isEmpty()) {
      parts.add(subtotals("Cost centre", bill.costCentres(), bill));
    }
    if (!bill.parents().isEmpty()) {
      parts.add(subtotals("Parent queue", bill.parents(), bill));
    }
    if (!bill.warnings().isEmpty()) {
      parts.add(warnings(bill));
    }
    return String.join("\n", parts);
  }

  static String warnings(Bill bill) {
    return bill.warnings().stream()
        .map(warning -> Paragraph.wrap("Warning: ", warning.message()))
        .collect(Collectors.joining());
  }

  private static String title(Bill bill, ZoneId zone) {
    String basis =
        switch (bill.billBy()) {
          case ALLOCATION -> "allocation";
          case USAGE -> "use";
          case GREATER -> "the greater of allocation and use";
        };
    return Paragraph.title(bill.cluster(), bill.from(), bill.to(), zone)
        + "Billed by "
        + basis
        + (bill.isFinal()
            ? ". The period is final.\n"
            : ". Not final: later events may change it.\n");
  }

  private static String tenants(Bill bill) {
    Table<Line> table =
        new Table<Line>()
            .text(bill.tenantType() == TenantType.USER ? "User" : "Queue", Line::name)
            .number("vcore\nhours", ofTenant(row -> hours(row.vcoreHours())))
            .number("GB\nhours", ofTenant(row -> hours(row.memoryGbHours())));
    for (String resource : bill.otherResources()) {
      table.number(
          Table.printable(resource) + "\nhours",
          ofTenant(row -> hours(row.otherResourceHours().getOrDefault(resource, 0.0))));
    }
    if (bill.idle() == Rates.Idle.SHARED) {
      table.number("of which\nidle", ofTenant(row -> Words.amount(row.idleShare())));
    }
    table.number(costHeader(bill), line -> line.cost == null ? "unknown" : Words.amount(line.cost));
    List<Line> lines = new ArrayList<>();
    bill.tenants().forEach(row -> lines.add(new Line(row.tenantName(), row, row.cost())));
    lines.add(new Line("Idle capacity", null, bill.idleCost()));
    lines.add(new Line("Total", null, bill.totalCost()));
    return table.write(lines);
  }

  private static String subtotals(String header, List<Bill.Subtotal> subtotals, Bill bill) {
    return new Table<Bill.Subtotal>()
        .text(header, sum -> Objects.toString(sum.name(), "(unassigned)"))
        .number("Tenants", sum -> Words.number(sum.tenantCount()))
        .number("vcore\nhours", sum -> hours(sum.vcoreHours()))
        .number("GB\nhours", sum -> hours(sum.memoryGbHours()))
        .number(costHeader(bill), sum -> Words.amount(sum.cost()))
        .write(subtotals);
  }

  private static String costHeader(Bill bill) {
    return "Cost\n" + Table.printable(bill.currency());
  }

  private static String hours(double hours) {
    return Table.decimal(hours, 2);
  }

  private static Cell<Line, String> ofTenant(Function<Bill.Row, String> cell) {
    return line -> line.tenant == null ? "" : cell.apply(line.tenant);
  }
}
