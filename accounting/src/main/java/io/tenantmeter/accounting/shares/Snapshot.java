package io.tenantmeter.accounting.shares;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the scheduler stated at one time.
 *
 * @param readings one for each queue of the tree, by number
 */
public record Snapshot(
    long timeMs,
    Tree tree,
    Amounts capacity,
    List<QueueReading> readings,
    @Nullable Map<String, Long> pendingByUser) {

  public static Snapshot of(
      long timeMs,
      Amounts capacity,
      List<QueueRule> rules,
      Map<String, QueueReading> readingsByName,
      @Nullable Map<String, Long> pendingByUser) {
    Tree tree = new Tree(rules);
    List<QueueReading> readings =
        IntStream.range(0, tree.size())
            .mapToObj(i -> readingsByName.getOrDefault(tree.rule(i).name(), QueueReading.NONE))
            .toList();
    return new Snapshot(timeMs, tree, capacity, readings, pendingByUser);
  }
}
