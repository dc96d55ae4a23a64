package io.tenantmeter.accounting.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void anOwnersNameKeepsItsPartsApartWhateverTheyHold() {
    for (Owner owner :
        List.of(
            new Owner("root.1:a", "2:b", ":3"),
            new Owner("root", "u", ""),
            new Owner("root", "u", null))) {
      assertThat(Owner.ofName(owner.name())).isEqualTo(owner);
    }
  }

  @Test
  void namesSortByCodePoint() {
    assertThat(Names.ORDER.compare("\uFF21", "\uD83D\uDE00")).isNegative();
  }

  @Test
  void onlyAWholeFirstSegmentIsRoot() {
    assertThat(Stream.of("root", "root.a", "rooted", "a.root").map(Names::queuePath))
        .containsExactly("root", "root.a", "root.rooted", "root.a.root");
  }
}
