package io.tenantmeter.server.api;

/** How a command or route writes its result. */
public enum Format {
  TABLE,
  JSON,
  CSV
}
