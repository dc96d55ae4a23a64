package io.tenantmeter.analysis;

import java.util.Objects;

/** What a user can cause and put right. It ends a command with one line and a non-zero exit. */
public class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommandFailure(String message) {
    super(message);
  }

  public CommandFailure(String message, Throwable cause) {
    super(message, cause);
  }

  /** The innermost message of a failure, which is the one that names the cause. */
  public static String rootMessage(Throwable failure) {
    String message = failure.getClass().getSimpleName();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      message = Objects.requireNonNullElse(cause.getMessage(), message);
    }
    // Kafka quotes the word of a login line at which it gave up, and that may be the password.
    return message.endsWith("in JAAS config")
        ? "sasl.jaas.config must have the form: MODULE required name=\"value\" ...;"
        : message;
  }
}
