package io.tenantmeter.accounting.sweep;

import io.tenantmeter.accounting.facts.Tally;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.sums.Block;
import io.tenantmeter.accounting.sums.Measure;
import io.tenantmeter.accounting.sums.Sums;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's level, and its sums since the last cut. It integrates only when something of its own
 * is about to change, so a sweep costs what its facts do, not tenants times minutes.
 */
final class Account {
  final Level level = new Level();

  private final SweepClock clock;
  private final boolean recording;
  private final @Nullable Entitlement entitlement;
  private final Integrals integrals = new Integrals();
  private @Nullable Sums sums;
  private long pendingCount;
  private long settledMs;
  private long settledFullMs;
  private long settledStarvedMs;

  // Shares seldom change, so they are multiplied only when they do, by the time counted here.
  private long listedMs;
  private long contendedListedMs;

  /** An account that is not recording keeps its level, but no sums. */
  Account(SweepClock clock, boolean recording, @Nullable Entitlement entitlement) {
    this.clock = clock;
    this.recording = recording;
    this.entitlement = entitlement;
    markSettled();
  }

  /** The count that a snapshot states, or else its pending containers. */
  long pendingCount() {
    return pendingCount;
  }

  boolean isIdle() {
    return pendingCount == 0 && level.isZero();
  }

  void setPendingCount(long count) {
    if (count != pendingCount) {
      settle();
      pendingCount = count;
    }
  }

  void add(Load load, int sign) {
    settle();
    level.add(load, sign);
  }

  void add(Tally tally) {
    if (!recording) {
      return;
    }
    Sums into = sums();
    addUse(tally, Resource.CPU, into);
    addUse(tally, Resource.MEMORY, into);
    into.add(Measure.STARTED, tally.started());
    into.add(Measure.PREEMPTED, tally.preempted());
    addPositive(tally.rejections(), into, Sums.Named.REJECTIONS, 1);
  }

  /** Its sums up to now, or null with nothing in them. It starts anew. */
  @Nullable Sums cut() {
    Sums result = recording ? settledSums() : null;
    sums = null;
    return result == null || result.isEmpty() ? null : result;
  }

  void cutInto(Block block, String tenant) {
    Sums result = cut();
    if (result != null) {
      block.rows().put(tenant, result);
    }
  }

  /** Starts with the sums that another has so far. */
  void carryOver(Account other) {
    if (recording) {
      sums().add(other.settledSums(), 1, 0);
    }
  }

  /** Integrates up to now. It must be called before its entitlement changes. */
  void settleEntitlement() {
    settle();
    if (entitlement == null || listedMs == 0) {
      return;
    }
    Sums into = sums();
    into.add(Measure.LISTED_MS, (double) listedMs);
    into.add(Measure.LEAF_MS, entitlement.leaf ? (double) listedMs : 0);
    into.add(Measure.CONTENDED_LISTED_MS, (double) contendedListedMs);
    for (Resource resource : Resource.BOTH) {
      double steadyMilli = entitlement.steady[resource.index()] * Resource.MILLI;
      double fairMilli = entitlement.fair[resource.index()] * Resource.MILLI;
      into.add(Measure.STEADY_SHARE, resource, steadyMilli, (double) listedMs);
      into.add(Measure.CONTENDED_STEADY_SHARE, resource, steadyMilli, (double) contendedListedMs);
      into.add(Measure.CONTENDED_FAIR_SHARE, resource, fairMilli, (double) contendedListedMs);
    }
    listedMs = 0;
    contendedListedMs = 0;
  }

  private Sums settledSums() {
    settleEntitlement();
    integrals.moveTo(sums());
    return sums();
  }

  /** Integrates up to now. It must be called before its level or its pending count changes. */
  private void settle() {
    if (!recording || clock.nowMs == settledMs) {
      return;
    }
    long lengthMs = clock.nowMs - settledMs;
    integrals.addHeld(level, lengthMs);
    if (level.hasSamplesOrOther()) {
      addSamplesAndOther(sums(), (double) lengthMs);
    }
    if (pendingCount > 0) {
      double containers = (double) pendingCount + (double) Math.max(0, level.running());
      sums().add(Measure.WAIT_RATIO, 100.0 * pendingCount / containers, (double) lengthMs);
      integrals.addContended(level, lengthMs, clock.fullMs - settledFullMs);
    }
    if (entitlement != null && entitlement.listed) {
      addListed(entitlement, lengthMs);
    }
    markSettled();
  }

  private void addSamplesAndOther(Sums into, double lengthMs) {
    for (Resource resource : Resource.BOTH) {
      if (level.samples(resource) > 0) {
        into.add(Measure.SAMPLED_MS, resource, (double) level.samples(resource), lengthMs);
        into.add(Measure.MEASURED, resource, (double) level.measuredMilli(resource), lengthMs);
        into.add(Measure.USED, resource, (double) level.usedMilli(resource), lengthMs);
      }
    }
    addPositive(level.other(), into, Sums.Named.OTHER_RESOURCES, lengthMs);
  }

  private void addListed(Entitlement entitled, long lengthMs) {
    listedMs += lengthMs;
    if (pendingCount > 0) {
      contendedListedMs += lengthMs;
      long withRoomMs = lengthMs - (clock.fullMs - settledFullMs);
      integrals.contendedAtMaxMs += entitled.isAtMax(level) ? withRoomMs : 0;
      integrals.contendedBelowFairShareMs += entitled.isBelowFairShare(level) ? lengthMs : 0;
    }
    if (clock.starvedMs > settledStarvedMs && entitled.isAboveFairShare(level)) {
      integrals.aboveFairShareMs += clock.starvedMs - settledStarvedMs;
    }
  }

  private static void addUse(Tally tally, Resource resource, Sums into) {
    into.add(Measure.SAMPLED_MS, resource, tally.sampledMs(resource), 1);
    into.add(Measure.MEASURED, resource, tally.measuredMilliMs(resource), 1);
    into.add(Measure.USED, resource, tally.usedMilliMs(resource), 1);
  }

  private static void addPositive(
      Map<String, Long> amounts, Sums into, Sums.Named which, double times) {
    if (amounts.isEmpty()) {
      return;
    }
    amounts.forEach(
        (name, amount) -> {
          if (amount > 0) {
            into.named(which).add(name, (double) amount, times);
          }
        });
  }

  private Sums sums() {
    if (sums == null) {
      sums = new Sums();
    }
    return sums;
  }

  private void markSettled() {
    settledMs = clock.nowMs;
    settledFullMs = clock.fullMs;
    settledStarvedMs = clock.starvedMs;
  }
}
