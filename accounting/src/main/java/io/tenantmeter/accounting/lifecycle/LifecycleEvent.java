package io.tenantmeter.accounting.lifecycle;

import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.accounting.model.Names;
import io.tenantmeter.accounting.model.Owner;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** An event that shapes a container's lifecycle. */
public sealed interface LifecycleEvent {
  long timeMs();

  /** A REQUESTED or an ALLOCATED: its allocation holds until the next of its kind. */
  record Transition(long timeMs, boolean allocated, Allocation allocation)
      implements LifecycleEvent {}

  /**
   * A RELEASED or a REJECTED.
   *
   * @param rejected whom a rejection names; null for a release
   */
  record End(long timeMs, String reason, @Nullable Owner rejected) implements LifecycleEvent {
    public static final String COMPLETED = "COMPLETED";

    /** Of two ends the lesser holds. As text, REJECTED comes before RELEASED. */
    static final Comparator<End> ORDER =
        Comparator.comparing((End end) -> end.isRelease("LOST"))
            .thenComparingLong(End::timeMs)
            .thenComparing(end -> end.rejected == null)
            .thenComparing(End::reason, Names.ORDER)
            .thenComparing(End::rejected, Comparator.nullsFirst(Owner.ORDER));

    boolean isRelease(String wanted) {
      return rejected == null && reason.equals(wanted);
    }
  }
}
