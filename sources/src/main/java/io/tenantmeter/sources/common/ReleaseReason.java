package io.tenantmeter.sources.common;

/** Why a container is over. */
public enum ReleaseReason {
  COMPLETED,
  FAILED,
  KILLED,
  PREEMPTED,
  CANCELLED,
  /** It vanished and no end was seen. Any other end replaces this one. */
  LOST
}
