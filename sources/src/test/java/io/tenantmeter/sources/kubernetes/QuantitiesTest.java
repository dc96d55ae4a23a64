package io.tenantmeter.sources.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource({
    "0,0",
    "2,2",
    "250m,0.25",
    "1500u,0.0015",
    "123456789n,0.123456789",
    "1.5k,1500",
    "3M,3e6",
    "2E,2e18",
    "12e3,12000",
    "4Ki,4096",
    "1.5Gi,1610612736",
    "'',",
    "-1,",
    "1Kb,",
    "1e999,"
  })
  void amounts(String text, Double expected) {
    assertThat(Quantities.amount(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "15s,15000",
    "10.062s,10062",
    "1m0s,60000",
    "1h2m,3720000",
    "500ms,500",
    "'',0",
    "5,0",
    "1sx,0"
  })
  void durations(String text, long expectedMs) {
    assertThat(Quantities.durationMs(text)).isEqualTo(expectedMs);
  }
}
