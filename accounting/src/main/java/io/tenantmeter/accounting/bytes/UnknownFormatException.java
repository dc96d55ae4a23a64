package io.tenantmeter.accounting.bytes;

/** A stored value in a format that this build does not read. */
public final class UnknownFormatException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnknownFormatException(int found, int known) {
    super(
        "Stored data has format version %d, and this build reads version %d. Was it written by a newer Tenantmeter?"
            .formatted(found, known));
  }
}
