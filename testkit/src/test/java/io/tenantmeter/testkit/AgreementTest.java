package io.tenantmeter.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgreementTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'a':1000}        | {'a':1000.00001}       | .a: expected 1000, but was 1000.00001
          {'a':null}        | {'a':0}                | .a: expected null, but was 0
          {'a':null}        | {}                     | .a: expected null, but was missing
          {'a':0}           | {'a':-1e-15}           | .a: expected 0, but was -1.0E-15
          {'a':0}           | {'a':'NaN'}            | .a: expected 0, but was "NaN"
          {'rejections':{}} | {'rejections':{'x':0}} | .rejections: expected {}, but was {"x":0}
          []                | [{'tenantName':'q'}]   | : expected [], but was [q]
          [{'tenantName':'q','a':1}] | [{'tenantName':'q','a':2}] | [q].a: expected 1, but was 2
          """)
  void namesTheFieldThatDiffers(String expected, String actual, String difference) {
    assertThat(differences(expected, actual)).containsExactly(difference);
  }

  @Test
  void allowsRoundingAndAddedFields() {
    assertThat(differences("{'a':0.3}", "{'a':0.30000000000000004,'b':1}")).isEmpty();
  }

  private static List<String> differences(String expected, String actual) {
    return Agreement.differences(
        Agreement.parse(expected.replace('\'', '"')), Agreement.parse(actual.replace('\'', '"')));
  }
}
