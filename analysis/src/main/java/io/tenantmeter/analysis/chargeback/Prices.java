package io.tenantmeter.analysis.chargeback;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one unit of each resource costs for an hour.
 *
 * @param memoryGbHour 1 GB is 1,024 MB
 * @param otherResourceHour by the scheduler's name for the resource
 */
public record Prices(
    BigDecimal vcoreHour, BigDecimal memoryGbHour, Map<String, BigDecimal> otherResourceHour) {
  public Prices {
    otherResourceHour = Collections.unmodifiableMap(new TreeMap<>(otherResourceHour));
  }
}
