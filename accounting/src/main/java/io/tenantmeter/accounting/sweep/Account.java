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
  private @Nullable Sums sums;
  private long pendingCount;
  private long settledMs;
  private long settledFullMs;
  private long settledStarvedMs;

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
    for (Resource resource : Resource.BOTH) {
      into.add(Measure.SAMPLED_MS, resource, tally.sampledMs(resource), 1);
      into.add(Measure.MEASURED, resource, tally.measuredMilliMs(resource), 1);
      into.add(Measure.USED, resource, tally.usedMilliMs(resource), 1);
    }
    into.add(Measure.STARTED, tally.started());
    into.add(Measure.PREEMPTED, tally.preempted());
    addPositive(tally.rejections(), into, Sums.Named.REJECTIONS, 1);
  }

  /** Its sums up to now, or null with nothing in them. It starts anew. */
  @Nullable Sums cut() {
    settle();
    Sums result = sums;
    sums = null;
    return result == null || result.isEmpty() ? null : result;
  }

  void cutInto(Block block, String tenant) {
    Sums result = cut();
    if (result != null) {
      block.rows().put(tenant, result);
    }
  }

  /** Integrates up to now. It must be called before its level or its entitlement changes. */
  void settle() {
    if (!recording || clock.nowMs == settledMs) {
      return;
    }
    double lengthMs = (double) (clock.nowMs - settledMs);
    if (!level.isZero()) {
      addLevel(sums(), lengthMs);
    }
    if (pendingCount > 0) {
      addContention(sums(), lengthMs);
    }
    if (entitlement != null && entitlement.listed) {
      addEntitlement(sums(), entitlement, lengthMs);
    }
    markSettled();
  }

  private void addLevel(Sums into, double lengthMs) {
    into.add(Measure.RAN_MS, level.running() > 0 ? lengthMs : 0);
    for (Resource resource : Resource.BOTH) {
      double allocated = (double) level.allocatedMilli(resource);
      into.add(Measure.ALLOCATED, resource, allocated, lengthMs);
      into.raise(Measure.PEAK, resource, allocated);
      if (level.samples(resource) > 0) {
        into.add(Measure.SAMPLED_MS, resource, (double) level.samples(resource), lengthMs);
        into.add(Measure.MEASURED, resource, (double) level.measuredMilli(resource), lengthMs);
        into.add(Measure.USED, resource, (double) level.usedMilli(resource), lengthMs);
      }
    }
    addPositive(level.other(), into, Sums.Named.OTHER_RESOURCES, lengthMs);
  }

  private void addContention(Sums into, double lengthMs) {
    double containers = (double) pendingCount + (double) Math.max(0, level.running());
    into.add(Measure.CONTENTION_MS, lengthMs);
    into.add(Measure.WAIT_RATIO, 100.0 * pendingCount / containers, lengthMs);
    into.add(Measure.CONTENDED_CLUSTER_FULL_MS, (double) (clock.fullMs - settledFullMs));
    for (Resource resource : Resource.BOTH) {
      double allocated = (double) level.allocatedMilli(resource);
      into.add(Measure.CONTENDED_ALLOCATED, resource, allocated, lengthMs);
    }
  }

  private void addEntitlement(Sums into, Entitlement entitled, double lengthMs) {
    double contendedMs = pendingCount > 0 ? lengthMs : 0;
    into.add(Measure.LISTED_MS, lengthMs);
    into.add(Measure.LEAF_MS, entitled.leaf ? lengthMs : 0);
    into.add(Measure.CONTENDED_LISTED_MS, contendedMs);
    for (Resource resource : Resource.BOTH) {
      double steadyMilli = entitled.steady[resource.index()] * Resource.MILLI;
      double fairMilli = entitled.fair[resource.index()] * Resource.MILLI;
      into.add(Measure.STEADY_SHARE, resource, steadyMilli, lengthMs);
      into.add(Measure.CONTENDED_STEADY_SHARE, resource, steadyMilli, contendedMs);
      into.add(Measure.CONTENDED_FAIR_SHARE, resource, fairMilli, contendedMs);
    }
    if (pendingCount > 0 && entitled.isAtMax(level)) {
      into.add(Measure.CONTENDED_AT_MAX_MS, lengthMs - (double) (clock.fullMs - settledFullMs));
    }
    if (pendingCount > 0 && entitled.isBelowFairShare(level)) {
      into.add(Measure.CONTENDED_BELOW_FAIR_SHARE_MS, lengthMs);
    }
    if (clock.starvedMs > settledStarvedMs && entitled.isAboveFairShare(level)) {
      into.add(Measure.ABOVE_FAIR_SHARE_MS, (double) (clock.starvedMs - settledStarvedMs));
    }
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
