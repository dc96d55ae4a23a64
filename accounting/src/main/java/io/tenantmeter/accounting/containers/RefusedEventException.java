package io.tenantmeter.accounting.containers;

/** An event that passed the rules, but that its cluster's state has no place for. */
public final class RefusedEventException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Named as the causes of dead letters are. */
  public enum Reason {
    FINAL_TIME,
    OVER_LIMIT
  }

  private final Reason reason;

  RefusedEventException(Reason reason, String message) {
    // No stack trace: a flood of refused input should cost no more than good input.
    super(message, null, false, false);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
