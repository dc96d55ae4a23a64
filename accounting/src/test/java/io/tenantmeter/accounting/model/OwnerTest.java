package io.tenantmeter.accounting.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OwnerTest {
  @Test
  void namesMadeToShareJavasHashCodeDoNotShareAnOwners() {
    List<String> names = List.of("");
    for (int doubling = 0; doubling < 10; doubling++) {
      names = names.stream().flatMap(name -> Stream.of(name + "Aa", name + "BB")).toList();
    }

    assertThat(names.stream().map(String::hashCode).distinct()).hasSize(1);
    assertThat(names.stream().map(name -> new Owner("root", "u", name).hashCode()).distinct())
        .hasSizeGreaterThan(1000);
  }
}
