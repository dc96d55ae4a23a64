package io.tenantmeter.accounting.deltas;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.model.OwnerNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that is known of one minute of one cluster, but for its snapshots. */
public final class MinuteDeltas {
  private final long minute;
  private final List<Delta.Change> changes = new ArrayList<>();
  private final List<MinuteUsage> usages = new ArrayList<>();
  private final OwnerNumbers usageNumbers = new OwnerNumbers();
  private boolean hasEvent;

  public MinuteDeltas(long minute) {
    this.minute = minute;
  }

  public long minute() {
    return minute;
  }

  /** Whether some event's time lies in it. */
  public boolean hasEvent() {
    return hasEvent;
  }

  /** The same list as {@link #changes}, once it is in order of time. */
  public List<Delta.Change> changesInOrder() {
    // Sorting numbers spares the comparisons a visit to each change's place in memory.
    Delta.Change[] unsorted = changes.toArray(Delta.Change[]::new);
    long[] order = new long[unsorted.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = ((unsorted[i].timeMs() - minute * MINUTE_MS) << Integer.SIZE) | i;
    }
    Arrays.sort(order);
    for (int i = 0; i < order.length; i++) {
      changes.set(i, unsorted[(int) order[i]]);
    }
    return changes;
  }

  /** In no order. */
  public List<Delta.Change> changes() {
    return changes;
  }

  /** One for each owner. */
  public List<MinuteUsage> usages() {
    return usages;
  }

  /**
   * Moves the changes to the minute's start and drops the usage, for deltas that were read from
   * time that is final. Tells whether there was any usage.
   */
  public boolean keepLifecyclesOnly() {
    boolean hadUse = false;
    for (MinuteUsage usage : usages) {
      hadUse |= usage.dropUse();
    }
    // A long sample's two changes still cancel, so that only its final part is lost.
    hadUse |= changes.stream().anyMatch(change -> change.load() instanceof Load.Use);
    changes.replaceAll(
        change -> new Delta.Change(minute * MINUTE_MS, change.load(), change.sign()));
    hasEvent = false;
    return hadUse;
  }

  void markHasEvent() {
    hasEvent = true;
  }

  MinuteUsage usage(Owner owner) {
    int number = usageNumbers.number(owner);
    if (number == usages.size()) {
      usages.add(new MinuteUsage(owner));
    }
    return usages.get(number);
  }
}
