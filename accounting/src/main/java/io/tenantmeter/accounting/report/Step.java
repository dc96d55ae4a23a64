package io.tenantmeter.accounting.report;

/** The length of a series' windows, on the calendar of the query's zone. */
public enum Step {
  MINUTE,
  HOUR,
  DAY,
  MONTH
}
