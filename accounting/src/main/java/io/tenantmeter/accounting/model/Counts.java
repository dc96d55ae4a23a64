package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Maps from a name to a whole number. */
public final class Counts {
  private Counts() {}

  /** Adds to an entry, and drops it at zero so that equal totals make equal maps. */
  public static void add(Map<String, Long> counts, String name, long amount) {
    if (counts.merge(name, amount, Long::sum) == 0) {
      counts.remove(name);
    }
  }

  /** In order of name, so that equal maps make equal bytes. */
  public static void write(ByteWriter out, Map<String, Long> counts) {
    out.unsigned(counts.size());
    if (!counts.isEmpty()) {
      new TreeMap<>(counts).forEach((name, count) -> out.text(name).signed(count));
    }
  }

  public static Map<String, Long> read(ByteReader in) {
    int size = in.count();
    if (size == 0) {
      return Map.of();
    }
    Map<String, Long> counts = new TreeMap<>();
    for (int i = 0; i < size; i++) {
      counts.put(in.text(), in.signed());
    }
    return Collections.unmodifiableMap(counts);
  }
}
