package io.tenantmeter.accounting.sweep;

import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.shares.Amounts;
import io.tenantmeter.accounting.sums.Measure;
import io.tenantmeter.accounting.sums.NamedSums;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sums.Sums;
import io.tenantmeter.accounting.sums.WindowRows;
import org.jspecify.annotations.Nullable;

/** The cluster's own row: all containers together, the observed time and the capacity. */
final class ClusterAccount {
  final Account containers;

  private final SweepClock clock;
  private Sums sinceCut = new Sums();
  private Sums window = new Sums();
  private @Nullable Amounts capacity;
  private long capacitySinceMs;
  private long windowStartMs;
  private long windowStartFullMs;

  ClusterAccount(SweepClock clock) {
    this.clock = clock;
    containers = new Account(clock, true, null);
    windowStartMs = clock.nowMs;
  }

  void setCapacity(Amounts newCapacity) {
    integrateCapacity();
    capacity = newCapacity;
  }

  /**
   * Closes one minute, or a stretch in which nothing changed; either way its mean use is a
   * one-minute mean.
   *
   * @param offsetMinutes from the last cut to its start
   */
  void closeWindow(boolean hasEvent, long offsetMinutes) {
    integrateCapacity();
    Sums held = containers.cut();
    if (held != null) {
      window.add(held, 1, 0);
    }
    double lengthMs = (double) (clock.nowMs - windowStartMs);
    window.add(Measure.OBSERVED_MS, lengthMs);
    window.add(Measure.SILENT_MS, hasEvent ? 0 : lengthMs);
    window.add(Measure.FULL_MS, (double) (clock.fullMs - windowStartFullMs));
    for (Resource resource : Resource.BOTH) {
      if (lengthMs > 0) {
        window.raise(Measure.PEAK_USED, resource, window.get(Measure.USED, resource) / lengthMs);
      }
    }
    sinceCut.add(window, 1, offsetMinutes);
    window = new Sums();
    windowStartMs = clock.nowMs;
    windowStartFullMs = clock.fullMs;
  }

  /** Goes on with the window that another is in, which must be its first since its last cut. */
  void carryOver(ClusterAccount other) {
    other.integrateCapacity();
    window.add(other.window, 1, 0);
    windowStartMs = other.windowStartMs;
    windowStartFullMs = other.windowStartFullMs;
    containers.carryOver(other.containers);
  }

  void cutInto(WindowRows windowRows) {
    if (!sinceCut.isEmpty()) {
      windowRows.rows().put(Scope.CLUSTER_ROW, sinceCut);
      sinceCut = new Sums();
    }
  }

  private void integrateCapacity() {
    double lengthMs = (double) (clock.nowMs - capacitySinceMs);
    if (capacity != null && lengthMs > 0) {
      NamedSums sums = window.named(Sums.Named.CAPACITY);
      capacity.byName().forEach((name, amount) -> sums.add(name, amount, lengthMs));
      window.add(Measure.SNAPSHOT_MS, lengthMs);
    }
    capacitySinceMs = clock.nowMs;
  }
}
