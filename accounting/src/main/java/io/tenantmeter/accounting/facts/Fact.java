package io.tenantmeter.accounting.facts;

import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Subject;

/** One consequence of a container's life, at one time. */
public sealed interface Fact {
  long timeMs();

  /** A load that begins (sign 1) or ends (sign -1). */
  record Change(long timeMs, Load load, int sign) implements Fact {}

  /** A container's earliest allocation. */
  record Started(long timeMs, Subject subject) implements Fact {}

  /** The end by preemption of a container that ran. */
  record Preempted(long timeMs, Subject subject) implements Fact {}

  /** An end by rejection. */
  record Rejected(long timeMs, Subject subject, String reason) implements Fact {}
}
