package io.tenantmeter.sources.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.testkit.Fuzz;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QuantitiesFuzzTest {
  @Test
  void anyTextGivesAnAmountOrNone() {
    Fuzz.run(
        Stream.of("250m", "1234567n", "64Mi", "1.5e3", "1h2m3.5s")
            .map(text -> text.getBytes(UTF_8))
            .toList(),
        3_000,
        Set.of(),
        input -> {
          String text = new String(input, UTF_8);
          assertThat(Objects.requireNonNullElse(Quantities.amount(text), 0.0))
              .isFinite()
              .isNotNegative();
          assertThat(Quantities.durationMs(text)).isNotNegative();
        });
  }
}
