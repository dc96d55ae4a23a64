package io.tenantmeter.accounting.containers;

import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.model.Sample;
import io.tenantmeter.accounting.shares.Snapshot;

/** An event that has passed the rules, in the arithmetic's own types. */
public sealed interface ClusterEvent {
  String cluster();

  /** An event of one container. */
  sealed interface OfContainer extends ClusterEvent {
    String containerId();
  }

  /** A REQUESTED, an ALLOCATED, a RELEASED or a REJECTED. */
  record StateChange(String cluster, String containerId, LifecycleEvent event)
      implements OfContainer {}

  record Usage(String cluster, String containerId, Sample sample) implements OfContainer {}

  record Scheduler(String cluster, Snapshot snapshot) implements ClusterEvent {}

  record Heartbeat(String cluster, long timeMs) implements ClusterEvent {}
}
