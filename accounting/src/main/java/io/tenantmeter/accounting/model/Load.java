package io.tenantmeter.accounting.model;

/** What a container adds to its tenants' levels for a stretch of time. */
public sealed interface Load permits Claim, Load.Wait, Load.Use {
  Subject subject();

  /** One pending container. */
  record Wait(Subject subject) implements Load {}

  /** One sample's mean use of one resource, with the size that the sample states. */
  record Use(Subject subject, Resource resource, long sizeMilli, long usedMilli) implements Load {}
}
