package io.tenantmeter.sources.yarn.log;

/** A line starts like a known one, but lacks a part of it. */
final class MalformedLineException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  MalformedLineException() {
    super(null, null, false, false);
  }
}
