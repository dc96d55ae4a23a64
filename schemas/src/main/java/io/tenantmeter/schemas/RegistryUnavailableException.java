package io.tenantmeter.schemas;

import org.jspecify.annotations.Nullable;

/** The schema registry gave no usable answer. The same call may succeed later. */
public final class RegistryUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RegistryUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
