package io.tenantmeter.topology.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.topology.MemoryShelf;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FamiliesTest {
  private final MemoryShelf shelf = new MemoryShelf();
  private Families families = open();

  @Test
  void aHundredSiblingsTakeOneKey() {
    for (int number = 100; number < 200; number++) {
      families.put(("container_000" + number).getBytes(UTF_8), new byte[] {1, (byte) number});
    }
    families.flush();
    assertThat(shelf.size()).isEqualTo(1);
    assertThat(open().get("container_000142".getBytes(UTF_8))).containsExactly(1, 142);
  }

  @Test
  void anIdAboveAllThatAreStoredIsNotLookedFor() {
    families.put("app7_01".getBytes(UTF_8), new byte[] {1});
    families.flush();
    families = open();
    long before = shelf.gets();
    assertThat(families.get("app8_01".getBytes(UTF_8))).isNull();
    assertThat(shelf.gets()).isEqualTo(before);
  }

  @Test
  void keepsAnyIdsAndSizesThroughRestartsAndLeavesNothingBehind() {
    List<String> ids =
        List.of("7", "07", "08", "a", "a1", "a10", "a11", "a100", "a1x", "é99", "z00");
    Random random = new Random(1);
    Map<String, byte[]> expected = new HashMap<>();
    for (int step = 0; step < 3000; step++) {
      String id = ids.get(random.nextInt(ids.size()));
      byte[] value = new byte[random.nextInt(4) == 0 ? 5000 : 3];
      random.nextBytes(value);
      expected.put(id, random.nextInt(4) == 0 ? null : value);
      families.put(id.getBytes(UTF_8), expected.get(id));
      if (random.nextInt(5) == 0) {
        families.flush();
        families = open();
      }
      String other = ids.get(random.nextInt(ids.size()));
      assertThat(families.get(other.getBytes(UTF_8))).isEqualTo(expected.get(other));
    }
    assertThat(shelf.largestValueBytes()).isEqualTo(5000);
    ids.forEach(id -> families.put(id.getBytes(UTF_8), null));
    families.flush();
    assertThat(shelf.size()).isZero();
  }

  private Families open() {
    return new Families(shelf, new ContainerKeys("a", 0));
  }
}
