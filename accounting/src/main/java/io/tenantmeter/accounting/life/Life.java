package io.tenantmeter.accounting.life;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.facts.Fact;
import io.tenantmeter.accounting.facts.Facts;
import io.tenantmeter.accounting.life.LifeEvent.End;
import io.tenantmeter.accounting.life.LifeEvent.Hold;
import io.tenantmeter.accounting.model.Claim;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.SubjectCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events that decide a container's life. Immutable, and the same in whatever order they came.
 */
public final class Life {
  private static final Comparator<Hold> BY_TIME = Comparator.comparingLong(Hold::timeMs);
  private static final Hold[] NO_HOLDS = {};

  public static final Life NONE = new Life(NO_HOLDS, NO_HOLDS, null, 0);

  private final Hold[] requests;
  private final Hold[] allocations;
  private final @Nullable End end;
  private final int maxBytes;

  private Life(Hold[] requests, Hold[] allocations, @Nullable End end, int maxBytes) {
    this.requests = requests;
    this.allocations = allocations;
    this.end = end;
    this.maxBytes = maxBytes;
  }

  /** This life with one more event; this same object if the event changes nothing. */
  public Life with(LifeEvent event) {
    if (event instanceof Hold hold) {
      Hold[] before = hold.allocated() ? allocations : requests;
      Hold[] after = insert(before, hold);
      if (after == before) {
        return this;
      }
      int bytes = (int) Math.min(Integer.MAX_VALUE, (long) maxBytes + hold.claim().maxBytes());
      return hold.allocated()
          ? new Life(requests, after, end, bytes)
          : new Life(after, allocations, end, bytes);
    }
    End other = (End) event;
    return end != null && End.ORDER.compare(end, other) <= 0
        ? this
        : new Life(requests, allocations, other, maxBytes);
  }

  public @Nullable End end() {
    return end;
  }

  /** Its latest allocation, or else its latest request. */
  public @Nullable Hold latest() {
    Hold[] holds = allocations.length > 0 ? allocations : requests;
    return holds.length == 0 ? null : holds[holds.length - 1];
  }

  /** Its earliest allocation, or else its earliest request. */
  public @Nullable Hold earliest() {
    Hold[] holds = allocations.length > 0 ? allocations : requests;
    return holds.length == 0 ? null : holds[0];
  }

  /** A bound on the stored size of its requests and allocations. */
  public int maxBytes() {
    return maxBytes;
  }

  /** Adds this life minus an earlier version of it, so that a late event corrects itself. */
  public void addDifference(Life earlier, Facts facts) {
    List<Fact> removed = earlier.facts();
    List<Fact> added = facts();
    int common = Math.min(removed.size(), added.size());
    int head = 0;
    while (head < common && removed.get(head).equals(added.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < common
        && removed.get(removed.size() - 1 - tail).equals(added.get(added.size() - 1 - tail))) {
      tail++;
    }
    for (int i = head; i < removed.size() - tail; i++) {
      facts.add(removed.get(i), -1);
    }
    for (int i = head; i < added.size() - tail; i++) {
      facts.add(added.get(i), 1);
    }
  }

  public void write(ByteWriter out, SubjectCodec subjects) {
    out.unsigned(requests.length + allocations.length + (end == null ? 0L : 1L));
    for (Hold hold : requests) {
      LifeEventCodec.write(out, hold, subjects);
    }
    for (Hold hold : allocations) {
      LifeEventCodec.write(out, hold, subjects);
    }
    if (end != null) {
      LifeEventCodec.write(out, end, subjects);
    }
  }

  public static Life read(ByteReader in, SubjectCodec subjects) {
    Life life = NONE;
    for (int left = in.count(); left > 0; left--) {
      life = life.with(LifeEventCodec.read(in, subjects));
    }
    return life;
  }

  private List<Fact> facts() {
    List<Fact> facts = new ArrayList<>(4);
    long endMs = end == null ? Long.MAX_VALUE : end.timeMs();
    long startMs = allocations.length == 0 ? Long.MAX_VALUE : allocations[0].timeMs();
    addHolds(requests, Math.min(startMs, endMs), facts);
    if (allocations.length > 0) {
      facts.add(new Fact.Started(startMs, allocations[0].claim().subject()));
    }
    Load lastRan = addHolds(allocations, endMs, facts);
    if (end != null && end.rejected() != null) {
      facts.add(new Fact.Rejected(endMs, end.rejected(), end.reason()));
    } else if (end != null && lastRan != null && end.isRelease("PREEMPTED")) {
      facts.add(new Fact.Preempted(endMs, lastRan.subject()));
    }
    return facts;
  }

  /** Adds the changes of the holds before a time, and returns the last load among them. */
  private static @Nullable Load addHolds(Hold[] holds, long untilMs, List<Fact> facts) {
    Load held = null;
    for (int i = 0; i < holds.length && holds[i].timeMs() < untilMs; i++) {
      Hold hold = holds[i];
      Load next = hold.allocated() ? hold.claim() : new Load.Wait(hold.claim().subject());
      if (!next.equals(held)) {
        if (held != null) {
          facts.add(new Fact.Change(hold.timeMs(), held, -1));
        }
        facts.add(new Fact.Change(hold.timeMs(), next, 1));
        held = next;
      }
    }
    if (held != null && untilMs != Long.MAX_VALUE) {
      facts.add(new Fact.Change(untilMs, held, -1));
    }
    return held;
  }

  private static Hold[] insert(Hold[] holds, Hold hold) {
    int found = Arrays.binarySearch(holds, hold, BY_TIME);
    if (found >= 0 && Claim.ORDER.compare(holds[found].claim(), hold.claim()) >= 0) {
      return holds;
    }
    int at = found >= 0 ? found : -found - 1;
    Hold[] result = Arrays.copyOf(holds, holds.length + (found >= 0 ? 0 : 1));
    if (found < 0) {
      System.arraycopy(holds, at, result, at + 1, holds.length - at);
    }
    result[at] = hold;
    return result;
  }
}
