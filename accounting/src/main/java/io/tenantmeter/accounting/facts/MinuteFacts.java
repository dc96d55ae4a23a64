package io.tenantmeter.accounting.facts;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Subject;
import io.tenantmeter.accounting.model.SubjectNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that is known of one minute of one cluster, but for its snapshots. */
public final class MinuteFacts {
  private final long minute;
  private final List<Fact.Change> changes = new ArrayList<>();
  private final List<Tally> tallies = new ArrayList<>();
  private final SubjectNumbers tallyNumbers = new SubjectNumbers();
  private boolean heard;

  public MinuteFacts(long minute) {
    this.minute = minute;
  }

  public long minute() {
    return minute;
  }

  /** Whether some event's time lies in it. */
  public boolean heard() {
    return heard;
  }

  /** The same list as {@link #changes}, once it is in order of time. */
  public List<Fact.Change> changesInOrder() {
    // Sorting numbers spares the comparisons a visit to each change's place in memory.
    Fact.Change[] unsorted = changes.toArray(Fact.Change[]::new);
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
  public List<Fact.Change> changes() {
    return changes;
  }

  /** One for each subject. */
  public List<Tally> tallies() {
    return tallies;
  }

  /**
   * Moves the changes to the minute's start and drops the usage, for facts that were read from time
   * that is final. Tells whether there was any usage.
   */
  public boolean keepLivesOnly() {
    boolean hadUse = false;
    for (Tally tally : tallies) {
      hadUse |= tally.dropUse();
    }
    // A long sample's two changes still cancel, so that only its final part is lost.
    hadUse |= changes.stream().anyMatch(change -> change.load() instanceof Load.Use);
    changes.replaceAll(change -> new Fact.Change(minute * MINUTE_MS, change.load(), change.sign()));
    heard = false;
    return hadUse;
  }

  void markHeard() {
    heard = true;
  }

  Tally tally(Subject subject) {
    int number = tallyNumbers.number(subject);
    if (number == tallies.size()) {
      tallies.add(new Tally(subject));
    }
    return tallies.get(number);
  }
}
