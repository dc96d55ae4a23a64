package io.tenantmeter.accounting.lifecycle;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.deltas.Delta;
import io.tenantmeter.accounting.deltas.Deltas;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent.End;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent.Transition;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.OwnerCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events that decide a container's lifecycle. Immutable, and the same in whatever order they
 * came.
 */
public final class Lifecycle {
  private static final Comparator<Transition> BY_TIME =
      Comparator.comparingLong(Transition::timeMs);
  private static final Transition[] NONE_YET = {};

  public static final Lifecycle NONE = new Lifecycle(NONE_YET, NONE_YET, null, 0);

  private final Transition[] requests;
  private final Transition[] allocations;
  private final @Nullable End end;
  private final int maxBytes;

  private Lifecycle(
      Transition[] requests, Transition[] allocations, @Nullable End end, int maxBytes) {
    this.requests = requests;
    this.allocations = allocations;
    this.end = end;
    this.maxBytes = maxBytes;
  }

  /** This lifecycle with one more event; this same object if the event changes nothing. */
  public Lifecycle with(LifecycleEvent event) {
    if (event instanceof Transition transition) {
      Transition[] before = transition.allocated() ? allocations : requests;
      Transition[] after = insert(before, transition);
      if (after == before) {
        return this;
      }
      int bytes =
          (int) Math.min(Integer.MAX_VALUE, (long) maxBytes + transition.allocation().maxBytes());
      return transition.allocated()
          ? new Lifecycle(requests, after, end, bytes)
          : new Lifecycle(after, allocations, end, bytes);
    }
    End other = (End) event;
    return end != null && End.ORDER.compare(end, other) <= 0
        ? this
        : new Lifecycle(requests, allocations, other, maxBytes);
  }

  public @Nullable End end() {
    return end;
  }

  /** Its latest allocation, or else its latest request. */
  public @Nullable Transition latest() {
    Transition[] transitions = allocations.length > 0 ? allocations : requests;
    return transitions.length == 0 ? null : transitions[transitions.length - 1];
  }

  /** Its earliest allocation, or else its earliest request. */
  public @Nullable Transition earliest() {
    Transition[] transitions = allocations.length > 0 ? allocations : requests;
    return transitions.length == 0 ? null : transitions[0];
  }

  /** A bound on the stored size of its requests and allocations. */
  public int maxBytes() {
    return maxBytes;
  }

  /** Adds this lifecycle minus an earlier version of it, so that a late event corrects itself. */
  public void addDifference(Lifecycle earlier, Deltas deltas) {
    List<Delta> removed = earlier.deltas();
    List<Delta> added = deltas();
    int common = Math.min(removed.size(), added.size());
    int prefix = 0;
    while (prefix < common && removed.get(prefix).equals(added.get(prefix))) {
      prefix++;
    }
    int suffix = 0;
    while (prefix + suffix < common
        && removed.get(removed.size() - 1 - suffix).equals(added.get(added.size() - 1 - suffix))) {
      suffix++;
    }
    for (int i = prefix; i < removed.size() - suffix; i++) {
      deltas.add(removed.get(i), -1);
    }
    for (int i = prefix; i < added.size() - suffix; i++) {
      deltas.add(added.get(i), 1);
    }
  }

  public void write(ByteWriter out, OwnerCodec owners) {
    out.unsigned(requests.length + allocations.length + (end == null ? 0L : 1L));
    for (Transition transition : requests) {
      LifecycleEventCodec.write(out, transition, owners);
    }
    for (Transition transition : allocations) {
      LifecycleEventCodec.write(out, transition, owners);
    }
    if (end != null) {
      LifecycleEventCodec.write(out, end, owners);
    }
  }

  public static Lifecycle read(ByteReader in, OwnerCodec owners) {
    Lifecycle lifecycle = NONE;
    for (int left = in.count(); left > 0; left--) {
      lifecycle = lifecycle.with(LifecycleEventCodec.read(in, owners));
    }
    return lifecycle;
  }

  private List<Delta> deltas() {
    List<Delta> deltas = new ArrayList<>(4);
    long endMs = end == null ? Long.MAX_VALUE : end.timeMs();
    long startMs = allocations.length == 0 ? Long.MAX_VALUE : allocations[0].timeMs();
    addTransitions(requests, Math.min(startMs, endMs), deltas);
    if (allocations.length > 0) {
      deltas.add(new Delta.Started(startMs, allocations[0].allocation().owner()));
    }
    Load lastRan = addTransitions(allocations, endMs, deltas);
    if (end != null && end.rejected() != null) {
      deltas.add(new Delta.Rejected(endMs, end.rejected(), end.reason()));
    } else if (end != null && lastRan != null && end.isRelease("PREEMPTED")) {
      deltas.add(new Delta.Preempted(endMs, lastRan.owner()));
    }
    return deltas;
  }

  /** Adds the changes of the transitions before a time, and returns the last load among them. */
  private static @Nullable Load addTransitions(
      Transition[] transitions, long untilMs, List<Delta> deltas) {
    Load held = null;
    for (int i = 0; i < transitions.length && transitions[i].timeMs() < untilMs; i++) {
      Transition transition = transitions[i];
      Load next =
          transition.allocated()
              ? transition.allocation()
              : new Load.Wait(transition.allocation().owner());
      if (!next.equals(held)) {
        if (held != null) {
          deltas.add(new Delta.Change(transition.timeMs(), held, -1));
        }
        deltas.add(new Delta.Change(transition.timeMs(), next, 1));
        held = next;
      }
    }
    if (held != null && untilMs != Long.MAX_VALUE) {
      deltas.add(new Delta.Change(untilMs, held, -1));
    }
    return held;
  }

  private static Transition[] insert(Transition[] transitions, Transition transition) {
    int found = Arrays.binarySearch(transitions, transition, BY_TIME);
    if (found >= 0
        && Allocation.ORDER.compare(transitions[found].allocation(), transition.allocation())
            >= 0) {
      return transitions;
    }
    int at = found >= 0 ? found : -found - 1;
    Transition[] result = Arrays.copyOf(transitions, transitions.length + (found >= 0 ? 0 : 1));
    if (found < 0) {
      System.arraycopy(transitions, at, result, at + 1, transitions.length - at);
    }
    result[at] = transition;
    return result;
  }
}
