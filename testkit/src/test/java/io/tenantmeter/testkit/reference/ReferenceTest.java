package io.tenantmeter.testkit.reference;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Case;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReferenceTest {
  @ParameterizedTest
  @MethodSource("io.tenantmeter.testkit.Case#all")
  void givesTheWorkedAnswers(Case worked) {
    Reference reference = new Reference(worked.events());

    assertThat(worked.checks()).isNotEmpty();
    for (Case.Check check : worked.checks()) {
      Agreement.assertAgrees(
          worked.name(), check.expected(), reference.report(check.cluster(), check.query()));
    }
  }
}
