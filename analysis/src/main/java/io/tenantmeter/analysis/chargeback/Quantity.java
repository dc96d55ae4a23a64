package io.tenantmeter.analysis.chargeback;

import io.tenantmeter.accounting.report.ClusterRow;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.analysis.chargeback.Rates.BillBy;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Resource-time. Decimal, so that sums over many tenants leave no dust to be billed as idle. */
record Quantity(
    BigDecimal vcoreSeconds, BigDecimal memoryMbSeconds, Map<String, BigDecimal> otherSeconds) {
  static final Quantity NONE = new Quantity(BigDecimal.ZERO, BigDecimal.ZERO, Map.of());

  private static final String VCORES = "vcores";
  private static final String MEMORY_MB = "memoryMb";
  private static final BigDecimal MB_PER_GB = BigDecimal.valueOf(1024);
  private static final double SECONDS_PER_HOUR = 3600;

  static Quantity of(double vcoreSeconds, double memoryMbSeconds, Map<String, Double> others) {
    Map<String, BigDecimal> otherSeconds = new TreeMap<>();
    others.forEach((name, seconds) -> otherSeconds.put(name, BigDecimal.valueOf(seconds)));
    return new Quantity(
        BigDecimal.valueOf(vcoreSeconds), BigDecimal.valueOf(memoryMbSeconds), otherSeconds);
  }

  static Quantity capacity(ClusterRow cluster) {
    Map<String, Double> others = new TreeMap<>(cluster.capacitySeconds());
    others.keySet().removeAll(Set.of(VCORES, MEMORY_MB));
    return of(
        cluster.capacitySeconds().getOrDefault(VCORES, 0.0),
        cluster.capacitySeconds().getOrDefault(MEMORY_MB, 0.0),
        others);
  }

  /** What a tenant pays for. Use of other resources is not measured, so they go by allocation. */
  static Quantity billed(TenantRow row, BillBy billBy) {
    return of(
        billed(row.vcoreSeconds(), row.usedVcoreSeconds(), row.cpuUsageCoverage(), billBy),
        billed(row.memoryMbSeconds(), row.usedMemoryMbSeconds(), row.memoryUsageCoverage(), billBy),
        row.otherResourceSeconds());
  }

  private static double billed(
      double allocated, @Nullable Double used, @Nullable Double coverage, BillBy billBy) {
    if (billBy == BillBy.ALLOCATION || used == null) {
      return allocated;
    }
    // Use that nobody measured is unknown, not free: it is billed at its allocation.
    double use = used + (coverage == null ? 0 : allocated * (1 - coverage));
    return billBy == BillBy.USAGE ? use : Math.max(allocated, use);
  }

  Quantity plus(Quantity other) {
    Map<String, BigDecimal> others = new TreeMap<>(otherSeconds);
    other.otherSeconds.forEach((name, seconds) -> others.merge(name, seconds, BigDecimal::add));
    return new Quantity(
        vcoreSeconds.add(other.vcoreSeconds), memoryMbSeconds.add(other.memoryMbSeconds), others);
  }

  /** What is left of each resource, at least 0. */
  Quantity less(Quantity other) {
    Map<String, BigDecimal> others = new TreeMap<>();
    otherSeconds.forEach(
        (name, seconds) ->
            others.put(
                name, left(seconds, other.otherSeconds.getOrDefault(name, BigDecimal.ZERO))));
    return new Quantity(
        left(vcoreSeconds, other.vcoreSeconds),
        left(memoryMbSeconds, other.memoryMbSeconds),
        others);
  }

  private static BigDecimal left(BigDecimal from, BigDecimal taken) {
    return from.subtract(taken).max(BigDecimal.ZERO);
  }

  Charge at(Prices prices) {
    BigDecimal other = BigDecimal.ZERO;
    for (Map.Entry<String, BigDecimal> held : otherSeconds.entrySet()) {
      BigDecimal price = prices.otherResourceHour().getOrDefault(held.getKey(), BigDecimal.ZERO);
      other = other.add(Money.cost(held.getValue(), price));
    }
    return new Charge(
        this,
        Money.cost(vcoreSeconds, prices.vcoreHour()),
        Money.cost(memoryMbSeconds.divide(MB_PER_GB), prices.memoryGbHour()),
        other);
  }

  double vcoreHours() {
    return vcoreSeconds.doubleValue() / SECONDS_PER_HOUR;
  }

  double memoryGbHours() {
    return memoryMbSeconds.divide(MB_PER_GB).doubleValue() / SECONDS_PER_HOUR;
  }

  Map<String, Double> otherResourceHours() {
    Map<String, Double> hours = new TreeMap<>();
    otherSeconds.forEach((name, held) -> hours.put(name, held.doubleValue() / SECONDS_PER_HOUR));
    return hours;
  }
}
