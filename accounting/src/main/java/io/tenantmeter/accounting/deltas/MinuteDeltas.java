package io.tenantmeter.accounting.deltas;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Owner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that is known of one minute of one cluster, but for its snapshots. */
public final class MinuteDeltas {
  private final long minute;
  private final List<Delta.Change> changes = new ArrayList<>();
  private final Map<Owner, MinuteUsage> usages = new LinkedHashMap<>();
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
    changes.sort((left, right) -> Long.compare(left.timeMs(), right.timeMs()));
    return changes;
  }

  /** In no order. */
  public List<Delta.Change> changes() {
    return changes;
  }

  /** One for each owner. */
  public Collection<MinuteUsage> usages() {
    return usages.values();
  }

  /**
   * Moves the changes to the minute's start and drops the usage, for deltas that were read from
   * time that is final. Tells whether there was any usage.
   */
  public boolean keepLifecyclesOnly() {
    boolean hadUse = false;
    for (MinuteUsage usage : usages.values()) {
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
    return usages.computeIfAbsent(owner, MinuteUsage::new);
  }
}
