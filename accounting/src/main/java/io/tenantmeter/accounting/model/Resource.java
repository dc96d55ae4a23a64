package io.tenantmeter.accounting.model;

import java.util.List;

/** The two resources that have use and shares. Both are counted in thousandths ("milli"). */
public enum Resource {
  CPU("vcores", 0),
  MEMORY("memoryMb", 1);

  public static final List<Resource> BOTH = List.of(CPU, MEMORY);

  /** Thousandths in a vcore or an MB. */
  public static final int MILLI = 1000;

  private final String key;
  private final int index;

  Resource(String key, int index) {
    this.key = key;
    this.index = index;
  }

  /** Its name in a map of amounts. */
  public String key() {
    return key;
  }

  /** Its place in an array of two, and in stored values. */
  public int index() {
    return index;
  }

  public static long toMilli(double amount) {
    return Math.round(amount * MILLI);
  }
}
