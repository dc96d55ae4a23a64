package io.tenantmeter.analysis.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final Csv<String> NAMES =
      new Csv<String>().text("name", name -> name).number("n", name -> -1);

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " =1"})
  void aFormulaStaysText(String name) {
    assertThat(NAMES.write(List.of(name))).isEqualTo("name,n\r\n'" + name + ",-1\r\n");
  }

  @Test
  void soDoesOneAfterAnotherLocalesSeparator() {
    assertThat(NAMES.write(List.of("a;=1", "a-b=c")))
        .isEqualTo("name,n\r\na;'=1,-1\r\na-b=c,-1\r\n");
  }

  @Test
  void separatorsAndQuotesStayInTheirCell() {
    assertThat(NAMES.write(List.of("a,b", "a\"b", "a\nb", "a\rb")))
        .isEqualTo("name,n\r\n\"a,b\",-1\r\n\"a\"\"b\",-1\r\n\"a\nb\",-1\r\n\"a\rb\",-1\r\n");
  }

  @Test
  void textBeyondAsciiIsMarkedAsUtf8() {
    assertThat(NAMES.write(List.of("José"))).isEqualTo("\uFEFFname,n\r\nJosé,-1\r\n");
  }

  @Test
  void numbersAreWholeAndPlainAndUnknownIsEmpty() {
    Csv<Number> csv = new Csv<Number>().text("x", number -> "x").number("n", number -> number);
    assertThat(csv.write(Arrays.asList(1e21, 1 / 3.0, 0.0, null, new BigDecimal("1.50"))).lines())
        .containsExactly(
            "x,n", "x,1000000000000000000000", "x,0.3333333333333333", "x,0", "x,", "x,1.50");
  }
}
