package io.tenantmeter.schemas;

/** An event that can never count. The message names the cause, for people. */
public final class InvalidEventException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Refusal refusal;

  public InvalidEventException(Refusal refusal, String message) {
    // No stack trace: a flood of bad input should cost no more than good input.
    super(message, null, false, false);
    this.refusal = refusal;
  }

  public Refusal refusal() {
    return refusal;
  }
}
