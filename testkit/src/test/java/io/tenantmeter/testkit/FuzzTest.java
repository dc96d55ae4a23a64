package io.tenantmeter.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FuzzTest {
  private static final List<byte[]> SAMPLES = List.of("12".getBytes(UTF_8));

  @Test
  void findsAnErrorThatIsNoRefusal() {
    assertThatThrownBy(
            () -> Fuzz.run(SAMPLES, 100, Set.of(IOException.class), FuzzTest::parseNumber))
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  @Test
  void findsARefusalInALibrarysWords() {
    assertThatThrownBy(
            () ->
                Fuzz.run(SAMPLES, 100, Set.of(NumberFormatException.class), FuzzTest::parseNumber))
        .hasMessageContaining("is no clear refusal of seed");
  }

  private static void parseNumber(byte[] input) {
    assertThat(Long.parseLong(new String(input, UTF_8))).isNotEqualTo(987_654);
  }
}
