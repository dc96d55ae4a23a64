package io.tenantmeter.benchmarks.peers;

import java.util.Locale;

/** The product's rivals, and the floor. */
public enum Peer {
  DSL,
  FLINK_HEAP,
  FLINK_ROCKSDB,
  CONSUMER;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public boolean isFlink() {
    return this == FLINK_HEAP || this == FLINK_ROCKSDB;
  }
}
