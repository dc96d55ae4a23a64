package io.tenantmeter.accounting.sums;

import io.tenantmeter.accounting.model.Owner;

/** A way of dividing a cluster into tenants. */
public enum Scope {
  /** Each queue, with its own containers only. */
  POOL('p'),
  /** Each queue with its descendants. */
  POOL_ROLLUP('r'),
  USER('u'),
  /** One row, named {@link #CLUSTER_ROW}, which also has the observed time and the capacity. */
  CLUSTER('c'),
  /** Each {@link Owner}, by its name. */
  APPLICATION('a');

  public static final String CLUSTER_ROW = "";

  private final char code;

  Scope(char code) {
    this.code = code;
  }

  /** Its byte in stored keys. */
  public char code() {
    return code;
  }
}
