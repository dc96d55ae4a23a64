package io.tenantmeter.benchmarks.load;

import io.tenantmeter.schemas.Event;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Passes events on, with one in a hundred late and another one in a hundred repeated later. */
final class Disorder implements Consumer<Event> {
  private static final int ONE_IN = 100;
  private static final long LONGEST_DELAY_MS = 120_000;

  private record Delayed(long dueMs, Event event) {}

  private final PriorityQueue<Delayed> delayed =
      new PriorityQueue<>(Comparator.comparingLong(Delayed::dueMs));
  private final SplittableRandom random;
  private final Consumer<Event> out;

  Disorder(long seed, Consumer<Event> out) {
    random = new SplittableRandom(seed);
    this.out = out;
  }

  @Override
  public void accept(Event event) {
    sendDue(event.timeMs());
    int draw = random.nextInt(ONE_IN);
    boolean late = draw == 0;
    boolean repeated = draw == 1;
    if (late || repeated) {
      delayed.add(new Delayed(event.timeMs() + random.nextLong(LONGEST_DELAY_MS), event));
    }
    if (!late) {
      out.accept(event);
    }
  }

  void flush() {
    sendDue(Long.MAX_VALUE);
  }

  private void sendDue(long timeMs) {
    while (!delayed.isEmpty() && delayed.element().dueMs <= timeMs) {
      out.accept(delayed.remove().event);
    }
  }
}
