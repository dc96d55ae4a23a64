package io.tenantmeter.analysis.chargeback;

import io.tenantmeter.accounting.report.TenantType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to bill; {@link RatesFile} reads it.
 *
 * @param prices in force until the first change
 * @param priceChanges oldest first
 * @param costCentres the first that matches takes the tenant
 */
public record Rates(
    String currency,
    Prices prices,
    List<PriceChange> priceChanges,
    List<CostCentre> costCentres,
    BillBy billBy,
    Idle idle) {
  private static final int USUAL_DECIMALS = 2;

  /** Which amount of CPU and memory a tenant pays for. */
  public enum BillBy {
    ALLOCATION,
    USAGE,
    GREATER
  }

  /** Who pays for capacity that no tenant was billed for. */
  public enum Idle {
    SEPARATE,
    SHARED
  }

  /**
   * New prices from a point in time.
   *
   * @param zone null for the zone of the bill
   */
  public record PriceChange(LocalDateTime from, @Nullable ZoneId zone, Prices prices) {
    Instant start(ZoneId billZone) {
      return from.atZone(zone == null ? billZone : zone).toInstant();
    }
  }

  /** One set of prices, and every other setting at its default. */
  public static Rates flat(String currency, Prices prices) {
    return new Rates(currency, prices, List.of(), List.of(), BillBy.ALLOCATION, Idle.SEPARATE);
  }

  /** The decimals of the currency's smallest coin; 2 for a unit that ISO 4217 does not know. */
  public int decimals() {
    return Currency.getAvailableCurrencies().stream()
        .filter(known -> known.getCurrencyCode().equalsIgnoreCase(currency))
        .map(Currency::getDefaultFractionDigits)
        .filter(digits -> digits >= 0)
        .findAny()
        .orElse(USUAL_DECIMALS);
  }

  @Nullable String costCentreOf(String tenant, TenantType type) {
    for (CostCentre centre : costCentres) {
      if (centre.takes(tenant, type)) {
        return centre.name();
      }
    }
    return null;
  }
}
