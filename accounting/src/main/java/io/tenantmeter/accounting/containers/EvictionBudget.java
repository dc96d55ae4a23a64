package io.tenantmeter.accounting.containers;

/**
 * How much work the {@link Journal} may spend on dropping pages. Many fall due at once when a
 * cluster goes quiet, or some minutes after a restart, and would hold up live events for seconds.
 * The work is in containers and not in bytes, as a page's containers take their groups along.
 */
final class EvictionBudget {
  private static final long CHANGE_POINTS = 1;
  private static final long MOVE_POINTS = 4;
  private static final long EVICTION_POINTS = 32;

  /** More than its own eviction will cost, so that arrears are made up. */
  private static final long ARRIVAL_POINTS = EVICTION_POINTS * 7 / 4;

  private static final long TIDY_POINTS = 2000 * EVICTION_POINTS;

  /** The containers of a dropped page that moved to a new one, and those that left the heap. */
  record Work(int moved, int evicted) {}

  /** Negative after a page that cost more than there was. */
  private long points;

  private long earnedSinceTidy;

  void earnByChange(boolean newOnHeap) {
    long earned = newOnHeap ? ARRIVAL_POINTS : CHANGE_POINTS;
    points += earned;
    earnedSinceTidy += earned;
  }

  /** Makes up for what a quiet spell did not earn. */
  void earnByTime() {
    points += Math.max(0, TIDY_POINTS - earnedSinceTidy);
    earnedSinceTidy = 0;
  }

  void spend(Work work) {
    points -= work.moved * MOVE_POINTS + work.evicted * EVICTION_POINTS;
  }

  boolean hasAny() {
    return points > 0;
  }

  /** Savings would be spent all at once. */
  void lapse() {
    points = Math.min(0, points);
  }
}
