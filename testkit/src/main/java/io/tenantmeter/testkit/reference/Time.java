package io.tenantmeter.testkit.reference;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some of the cluster's time, such as T or K: how many milliseconds of each moment it holds. */
record Time(List<Part> parts) {
  record Part(Moment moment, long lengthMs) {}

  Time where(Predicate<Moment> condition) {
    return new Time(parts.stream().filter(part -> condition.test(part.moment())).toList());
  }

  Stream<Moment> moments() {
    return parts.stream().map(Part::moment);
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  double seconds() {
    return integral(moment -> 1);
  }

  /** In the level's unit times seconds. */
  double integral(ToDoubleFunction<Moment> level) {
    return parts.stream()
            .mapToDouble(part -> level.applyAsDouble(part.moment()) * part.lengthMs())
            .sum()
        / 1000;
  }

  /** Null over no time. */
  @Nullable Double mean(ToDoubleFunction<Moment> level) {
    return isEmpty() ? null : integral(level) / seconds();
  }

  double peak(ToDoubleFunction<Moment> level) {
    return moments().mapToDouble(level).max().orElse(0);
  }
}
