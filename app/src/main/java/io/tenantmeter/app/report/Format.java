package io.tenantmeter.app.report;

/** How a command or route writes its result. */
public enum Format {
  TABLE,
  JSON,
  CSV
}
