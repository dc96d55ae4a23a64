package io.tenantmeter.sources.yunikorn;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Amounts in YuniKorn's units: {@code vcore} in thousandths, {@code memory} in bytes. */
record Resources(Map<String, Long> raw) {
  static final Resources NONE = new Resources(Map.of());
  static final double BYTES_PER_MB = 1 << 20;
  private static final String VCORE = "vcore";
  private static final String MEMORY = "memory";

  /** Reads REST's {@code {"vcore": 1}} and an event's {@code {"vcore": {"value": 1}}}. */
  static Resources read(JsonNode amounts) {
    Map<String, Long> raw = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : amounts.properties()) {
      JsonNode amount = entry.getValue();
      raw.put(
          entry.getKey(),
          Math.max(0, (amount.isObject() ? amount.path("value") : amount).asLong()));
    }
    return new Resources(raw);
  }

  /** False for a partition whose nodes have not registered yet. */
  boolean statesCpuAndMemory() {
    return raw.containsKey(VCORE) && raw.containsKey(MEMORY);
  }

  double vcores() {
    return raw.getOrDefault(VCORE, 0L) / 1000.0;
  }

  /** The nearest whole MB, but never 0 for an amount above 0: a max of 0 means something else. */
  long memoryMb() {
    long bytes = raw.getOrDefault(MEMORY, 0L);
    return bytes == 0 ? 0 : Math.max(1, Math.round(bytes / BYTES_PER_MB));
  }

  Map<String, Long> others() {
    Map<String, Long> others = new TreeMap<>(raw);
    others.keySet().removeAll(Set.of(VCORE, MEMORY));
    others.values().removeIf(amount -> amount == 0);
    return others;
  }

  /** As a snapshot's amounts: exactly the resources that are stated, zeros included. */
  Map<String, Double> amounts() {
    Map<String, Double> amounts = new TreeMap<>();
    raw.forEach(
        (name, amount) -> {
          switch (name) {
            case VCORE -> amounts.put("vcores", vcores());
            case MEMORY -> amounts.put("memoryMb", (double) memoryMb());
            default -> amounts.put(name, amount.doubleValue());
          }
        });
    return amounts;
  }
}
