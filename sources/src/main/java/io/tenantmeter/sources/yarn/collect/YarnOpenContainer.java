package io.tenantmeter.sources.yarn.collect;

import io.tenantmeter.sources.common.ContainerSubject;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A container whose allocation has been sent and whose end has not.
 *
 * @param allocations in order of time; the last one holds now
 * @param seenAtMs the last time at which it is known to have run
 */
record YarnOpenContainer(String id, List<Allocation> allocations, long seenAtMs) {
  record Allocation(long timeMs, ContainerSubject subject) {}

  Allocation latest() {
    return allocations.get(allocations.size() - 1);
  }

  long startMs() {
    return allocations.get(0).timeMs();
  }

  YarnOpenContainer seenAt(long timeMs) {
    return new YarnOpenContainer(id, allocations, Math.max(seenAtMs, timeMs));
  }

  YarnOpenContainer with(Allocation allocation) {
    List<Allocation> all =
        Stream.concat(allocations.stream(), Stream.of(allocation))
            .distinct()
            .sorted(Comparator.comparingLong(Allocation::timeMs))
            .toList();
    return new YarnOpenContainer(id, all, Math.max(seenAtMs, allocation.timeMs()));
  }
}
