package io.tenantmeter.accounting.containers;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.accounting.bytes.MemoryStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IdGroupsTest {
  private final MemoryStore store = new MemoryStore();
  private IdGroups groups = open();

  @Test
  void aHundredSiblingsTakeOneKey() {
    for (int number = 100; number < 200; number++) {
      groups.put(("container_000" + number), new byte[] {1, (byte) number});
    }
    groups.flush();
    assertThat(store.size()).isEqualTo(1);
    assertThat(open().get("container_000142")).containsExactly(1, 142);
  }

  @Test
  void anIdAboveAllThatAreStoredIsNotLookedFor() {
    groups.put("app7_01", new byte[] {1});
    groups.flush();
    groups = open();
    long before = store.gets();
    assertThat(groups.get("app8_01")).isNull();
    assertThat(store.gets()).isEqualTo(before);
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
      groups.put(id, expected.get(id));
      if (random.nextInt(5) == 0) {
        groups.flush();
        groups = open();
      }
      String other = ids.get(random.nextInt(ids.size()));
      assertThat(groups.get(other)).isEqualTo(expected.get(other));
    }
    assertThat(store.largestValueBytes()).isEqualTo(5000);
    ids.forEach(id -> groups.put(id, null));
    groups.flush();
    assertThat(store.size()).isZero();
  }

  private IdGroups open() {
    return new IdGroups(store, new ContainerKeys("a", 0));
  }
}
