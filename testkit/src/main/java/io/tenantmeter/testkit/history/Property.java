package io.tenantmeter.testkit.history;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.testkit.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a check on a history and, if it fails, reports the fewest events that still fail it. */
public final class Property {
  /** Bounds the time that a failing test takes. */
  private static final int SHRINK_ATTEMPTS = 400;

  private Property() {}

  /** The seeds to check a property with: {@link Dice#seeds}. */
  public static IntStream seeds(int usual) {
    return Dice.seeds(usual);
  }

  /** The check must do the same whenever it is given the same events. */
  public static void check(List<Event> events, Consumer<List<Event>> check) {
    Throwable failure = failureOf(events, check);
    if (failure == null) {
      return;
    }
    List<Event> fewest = events;
    int attempts = 0;
    for (int chunk = events.size() / 2; chunk >= 1; chunk /= 2) {
      for (int from = 0; from < fewest.size() && attempts++ < SHRINK_ATTEMPTS; ) {
        List<Event> fewer = new ArrayList<>(fewest);
        fewer.subList(from, Math.min(fewer.size(), from + chunk)).clear();
        Throwable still = fewer.isEmpty() ? null : failureOf(fewer, check);
        if (still == null) {
          from += chunk;
        } else {
          fewest = fewer;
          failure = still;
        }
      }
    }
    throw new AssertionError(
        failure + "\nwith these events:\n" + Histories.jsonLines(fewest), failure);
  }

  private static @Nullable Throwable failureOf(List<Event> events, Consumer<List<Event>> check) {
    try {
      check.accept(events);
      return null;
    } catch (AssertionError | RuntimeException e) {
      return e;
    }
  }
}
