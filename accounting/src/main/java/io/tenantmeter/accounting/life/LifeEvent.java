package io.tenantmeter.accounting.life;

import io.tenantmeter.accounting.model.Claim;
import io.tenantmeter.accounting.model.Names;
import io.tenantmeter.accounting.model.Subject;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** An event that shapes a container's life. */
public sealed interface LifeEvent {
  long timeMs();

  /** A REQUESTED or an ALLOCATED: its claim holds until the next of its kind. */
  record Hold(long timeMs, boolean allocated, Claim claim) implements LifeEvent {}

  /**
   * A RELEASED or a REJECTED.
   *
   * @param rejected whom a rejection names; null for a release
   */
  record End(long timeMs, String reason, @Nullable Subject rejected) implements LifeEvent {
    public static final String COMPLETED = "COMPLETED";

    /** Of two ends the lesser holds. As text, REJECTED comes before RELEASED. */
    static final Comparator<End> ORDER =
        Comparator.comparing((End end) -> end.isRelease("LOST"))
            .thenComparingLong(End::timeMs)
            .thenComparing(end -> end.rejected == null)
            .thenComparing(End::reason, Names.ORDER)
            .thenComparing(End::rejected, Comparator.nullsFirst(Subject.ORDER));

    boolean isRelease(String wanted) {
      return rejected == null && reason.equals(wanted);
    }
  }
}
