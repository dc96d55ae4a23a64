package io.tenantmeter.accounting.report;

/** Whether a row is a queue or a user. */
public enum TenantType {
  POOL,
  USER
}
