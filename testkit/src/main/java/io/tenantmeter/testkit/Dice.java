package io.tenantmeter.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded choices. The same seed gives the same choices on every JDK. */
public final class Dice {
  private final Random random;

  public Dice(long seed) {
    // Neighbouring seeds would otherwise begin with nearly the same draw.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  /** Seeds 1 to {@code usual}, times the system property {@code tenantmeter.seedFactor}. */
  public static IntStream seeds(int usual) {
    return IntStream.rangeClosed(1, usual * Integer.getInteger("tenantmeter.seedFactor", 1));
  }

  public boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** Both bounds are included. */
  public int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  /** From 0 up to, but not including, the bound. */
  public long below(long bound) {
    return (long) (random.nextDouble() * bound);
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @SafeVarargs
  public final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  public <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** The same set in another order, with about a third of it twice. */
  public <T> List<T> shuffledWithRepeats(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    items.stream().filter(item -> chance(0.3)).forEach(copy::add);
    return shuffled(copy);
  }

  /** The items in order, cut into batches of 1 to {@code largest}. */
  public <T> List<List<T>> batches(List<T> items, int largest) {
    List<List<T>> batches = new ArrayList<>();
    for (int from = 0; from < items.size(); ) {
      int to = Math.min(items.size(), from + between(1, largest));
      batches.add(items.subList(from, to));
      from = to;
    }
    return batches;
  }
}
