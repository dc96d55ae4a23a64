package io.tenantmeter.accounting.report;

/** No event has named this cluster. */
public final class UnknownClusterException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnknownClusterException(String cluster) {
    super("Unknown cluster: " + cluster);
  }
}
