package io.tenantmeter.analysis.chargeback;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.tenantmeter.accounting.report.TenantType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each tenant owes. The tenants' costs plus the idle cost equal the total exactly.
 *
 * @param from the range after clipping to the observed span; null if nothing remains
 * @param currencyDecimals how many decimals each amount has
 * @param isFinal whether the server will never change this period's numbers
 * @param parents with rollup, the subtotal of each queue that has children; else empty
 * @param costCentres subtotals; empty if no centre takes any tenant
 * @param idleCost capacity billed to nobody: 0 once shared out, null where capacity is unknown
 * @param prices those in force in each part of the range
 */
public record Bill(
    String cluster,
    @Nullable Instant from,
    @Nullable Instant to,
    TenantType tenantType,
    String currency,
    int currencyDecimals,
    Rates.BillBy billBy,
    Rates.Idle idle,
    double seconds,
    double silentSeconds,
    @JsonProperty("final") boolean isFinal,
    @Nullable Instant finalBefore,
    boolean caughtUp,
    List<Row> tenants,
    List<Subtotal> parents,
    List<Subtotal> costCentres,
    @Nullable BigDecimal idleCost,
    BigDecimal totalCost,
    List<Period> prices,
    List<Warning> warnings) {
  /** The names of the other resources that any tenant held, in order. */
  public List<String> otherResources() {
    return tenants.stream()
        .flatMap(row -> row.otherResourceHours().keySet().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * One tenant. The hours are those billed, and the four parts add up to the cost.
   *
   * @param costCentre null if none takes the tenant
   * @param idleShare its part of the idle cost, where that is shared out
   */
  public record Row(
      String tenantName,
      @Nullable String costCentre,
      double vcoreHours,
      double memoryGbHours,
      Map<String, Double> otherResourceHours,
      @Nullable Double cpuUsageCoverage,
      @Nullable Double memoryUsageCoverage,
      BigDecimal cpuCost,
      BigDecimal memoryCost,
      BigDecimal otherCost,
      BigDecimal idleShare,
      BigDecimal cost) {}

  /**
   * The sum of some rows.
   *
   * @param name null for the tenants that no cost centre takes
   */
  public record Subtotal(
      @Nullable String name,
      int tenantCount,
      double vcoreHours,
      double memoryGbHours,
      BigDecimal cost) {}

  /** A part of the range, and its prices. */
  public record Period(@Nullable Instant from, @Nullable Instant to, Prices rates) {}

  /** A reason to look twice before sending the bill. */
  public record Warning(Code code, String message) {
    /** For programs; the message is for people. */
    public enum Code {
      NO_DATA,
      PARTIAL_PERIOD,
      NOT_CAUGHT_UP,
      SILENT_TIME,
      LOW_USAGE_COVERAGE,
      CAPACITY_UNKNOWN,
      UNPRICED_RESOURCE
    }
  }
}
