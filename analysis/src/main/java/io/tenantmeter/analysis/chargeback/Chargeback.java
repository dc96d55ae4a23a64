package io.tenantmeter.analysis.chargeback;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Report;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.analysis.chargeback.Bill.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes bills. Each tenant's cost is rounded once and on its own, so that the tenant can check it
 * from its hours; the idle cost takes up the rounding.
 */
public final class Chargeback {
  private final Rates rates;
  private final Money money;
  private final Query asked;
  private final Report whole;
  private final List<PricedPeriod> periods;
  private final List<Row> rows;
  private final @Nullable BigDecimal idleCost;

  private Chargeback(Reports reports, String cluster, Query asked, Rates rates) {
    this.rates = rates;
    this.money = new Money(rates.decimals());
    this.asked = asked;
    // Rolled-up rows overlap, and would bill a container once for each ancestor.
    Query query = new Query(asked.selection(), asked.tenantType(), false);
    this.whole = reports.report(cluster, query);
    this.periods = PricedPeriod.split(reports, query, whole, rates);

    List<Charge> charges = charges();
    BigDecimal idle = idleCost(new IdleCapacity(reports, rates.billBy()).over(periods), charges);
    BigDecimal toShare = idle != null && rates.idle() == Rates.Idle.SHARED ? idle : money.zero();
    List<BigDecimal> shares = money.split(toShare, charges.stream().map(Charge::total).toList());
    this.rows =
        IntStream.range(0, charges.size())
            .mapToObj(i -> row(whole.tenants().get(i), charges.get(i), shares.get(i)))
            .toList();
    this.idleCost = idle == null ? null : idle.subtract(Money.sum(shares));
  }

  /** The bill for every tenant. */
  public static Bill bill(Reports reports, String cluster, Query query, Rates rates) {
    Chargeback all = new Chargeback(reports, cluster, query, rates);
    return all.bill(tenant -> true, all.idleCost);
  }

  /** Some tenants' rows of the whole bill. It has no idle cost, which would tell of the others. */
  public static Bill billFor(
      Predicate<String> visible, Reports reports, String cluster, Query query, Rates rates) {
    return new Chargeback(reports, cluster, query, rates).bill(visible, null);
  }

  /** In the order of the report's tenants. */
  private List<Charge> charges() {
    Map<String, Charge> byTenant = new HashMap<>();
    for (PricedPeriod period : periods) {
      for (TenantRow row : period.report().tenants()) {
        Charge charge = Quantity.billed(row, rates.billBy()).at(period.prices());
        byTenant.merge(row.tenantName(), charge, Charge::plus);
      }
    }
    return whole.tenants().stream()
        .map(row -> byTenant.getOrDefault(row.tenantName(), Charge.NONE))
        .toList();
  }

  private @Nullable BigDecimal idleCost(@Nullable Charge idle, List<Charge> charges) {
    if (idle == null) {
      return null;
    }
    if (money.round(idle.total()).signum() == 0) {
      return money.zero();
    }
    List<BigDecimal> exact = charges.stream().map(Charge::total).toList();
    BigDecimal total = money.round(Money.sum(exact).add(idle.total()));
    return total.subtract(Money.sum(exact.stream().map(money::round).toList())).max(money.zero());
  }

  private Row row(TenantRow tenant, Charge charge, BigDecimal idleShare) {
    BigDecimal ownCost = money.round(charge.total());
    List<BigDecimal> parts =
        money.split(ownCost, List.of(charge.cpu(), charge.memory(), charge.other()));
    return new Row(
        tenant.tenantName(),
        rates.costCentreOf(tenant.tenantName(), asked.tenantType()),
        charge.quantity().vcoreHours(),
        charge.quantity().memoryGbHours(),
        charge.quantity().otherResourceHours(),
        tenant.cpuUsageCoverage(),
        tenant.memoryUsageCoverage(),
        parts.get(0),
        parts.get(1),
        parts.get(2),
        idleShare,
        ownCost.add(idleShare));
  }

  private Bill bill(Predicate<String> visible, @Nullable BigDecimal idle) {
    List<Row> shown = rows.stream().filter(row -> visible.test(row.tenantName())).toList();
    BigDecimal rowsCost = Money.sum(shown.stream().map(Row::cost).toList());
    return new Bill(
        whole.cluster(),
        whole.from(),
        whole.to(),
        asked.tenantType(),
        rates.currency(),
        money.decimals(),
        rates.billBy(),
        rates.idle(),
        whole.seconds(),
        whole.silentSeconds(),
        isFinal(),
        whole.finalBefore(),
        whole.caughtUp(),
        shown,
        parents(shown, visible),
        Subtotals.byCostCentre(shown),
        idle,
        rowsCost.add(idle == null ? money.zero() : idle),
        periods.stream()
            .map(part -> new Bill.Period(part.report().from(), part.report().to(), part.prices()))
            .toList(),
        BillWarnings.of(asked.selection(), whole, periods, rates, visible));
  }

  private List<Bill.Subtotal> parents(List<Row> shown, Predicate<String> visible) {
    if (!asked.rollup() || asked.tenantType() != TenantType.POOL) {
      return List.of();
    }
    return Subtotals.byParent(shown).stream()
        .filter(parent -> visible.test(requireNonNull(parent.name())))
        .toList();
  }

  /** By the end that was asked for: a month whose events stop early may yet get more. */
  private boolean isFinal() {
    Instant end = asked.selection().to();
    Instant finalBefore = whole.finalBefore();
    return end != null && finalBefore != null && !end.isAfter(finalBefore);
  }
}
