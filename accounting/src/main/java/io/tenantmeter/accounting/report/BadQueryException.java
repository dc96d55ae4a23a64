package io.tenantmeter.accounting.report;

/** A query that cannot be answered as asked. The message names the parameter. */
public final class BadQueryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadQueryException(String message) {
    super(message);
  }
}
