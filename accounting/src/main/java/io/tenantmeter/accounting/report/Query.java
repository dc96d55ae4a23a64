package io.tenantmeter.accounting.report;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which rows, over which time.
 *
 * @param rollup whether a queue's row covers its descendants; ignored for users
 */
public record Query(Selection selection, TenantType tenantType, boolean rollup) {
  public static final Query ALL = new Query(Selection.ALL, TenantType.POOL, false);

  /** The same query over another range. */
  public Query between(@Nullable Instant from, @Nullable Instant to) {
    return new Query(selection.between(from, to), tenantType, rollup);
  }
}
