package io.tenantmeter.accounting.model;

/** What a container adds to its tenants' gauges for a stretch of time. */
public sealed interface Load permits Allocation, Load.Wait, Load.Use {
  Owner owner();

  /** One pending container. */
  record Wait(Owner owner) implements Load {}

  /** One sample's mean use of one resource, with the size that the sample states. */
  record Use(Owner owner, Resource resource, long sizeMilli, long usedMilli) implements Load {}
}
