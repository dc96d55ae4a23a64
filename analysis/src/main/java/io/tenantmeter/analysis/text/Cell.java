package io.tenantmeter.analysis.text;

import org.jspecify.annotations.Nullable;

/** Takes one column's value from a row; null is unknown. */
@FunctionalInterface
public interface Cell<T, V> {
  @Nullable V of(T row);
}
