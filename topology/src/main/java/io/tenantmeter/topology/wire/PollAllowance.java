package io.tenantmeter.topology.wire;

/**
 * After how many records the next poll ends. More make each cheaper, but a poll's work must end
 * well within the transactions' timeout, or it would be aborted and tried again for ever. How long
 * records take depends on their kind, the disk and the compiler, so it goes by the polls before.
 */
final class PollAllowance {

  private static final int FIRST_RECORDS = 40_000;

  private static final long AIM_MS = 3000;

  private final int mostRecords;
  private int records;

  PollAllowance(int mostRecords) {
    this.mostRecords = mostRecords;
    records = Math.min(FIRST_RECORDS, mostRecords);
  }

  int records() {
    return records;
  }

  /** Takes how long the caller was busy with a poll. */
  void note(int polledRecords, long busyMs) {
    long fitting = polledRecords * AIM_MS / Math.max(1, busyMs);
    if (busyMs > AIM_MS) {
      records = (int) Math.min(records, fitting);
    } else {
      // A small poll says little about a large one.
      long proven = Math.min(fitting, 2L * polledRecords);
      records = (int) Math.min(mostRecords, Math.max(records, proven));
    }
  }
}
