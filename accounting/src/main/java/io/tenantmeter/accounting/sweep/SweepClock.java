package io.tenantmeter.accounting.sweep;

/**
 * The sweep's place in time, with running totals of the time spent in each cluster-wide condition.
 * An account takes differences of them, so a condition can flip without every account being
 * visited.
 */
final class SweepClock {
  long nowMs;

  /** The cluster has no room in vcores or in memory. */
  boolean full;

  long fullMs;

  /** Queues that wait below their fair share. */
  int starvedQueues;

  long starvedMs;

  SweepClock(long nowMs) {
    this.nowMs = nowMs;
  }

  /** At the same place, with the conditions still to be worked out. */
  SweepClock copy() {
    SweepClock copy = new SweepClock(nowMs);
    copy.fullMs = fullMs;
    copy.starvedMs = starvedMs;
    return copy;
  }

  void advanceTo(long timeMs) {
    long stepMs = Math.max(0, timeMs - nowMs);
    nowMs += stepMs;
    fullMs += full ? stepMs : 0;
    starvedMs += starvedQueues > 0 ? stepMs : 0;
  }
}
