package io.tenantmeter.topology.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.topology.Layout;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.streams.processor.StreamPartitioner;

/** Sends a record to the partitions that its key alone decides. */
record Partitioner<V>(Function<byte[], Set<Integer>> byKey)
    implements StreamPartitioner<byte[], V> {
  /** For a key that is a cluster's name. */
  static <V> Partitioner<V> byCluster(Layout layout) {
    return new Partitioner<>(key -> Set.of(layout.partitionOf(new String(key, UTF_8))));
  }

  @Override
  @SuppressWarnings("removal") // Deprecated, yet still the one method that must be implemented.
  public Optional<Set<Integer>> partitions(String topic, byte[] key, V value, int count) {
    return Optional.of(byKey.apply(key));
  }
}
