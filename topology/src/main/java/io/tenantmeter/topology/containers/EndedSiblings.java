package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.BytesTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The ended containers on the heap, by {@link Families family}, so that each can leave as one. */
final class EndedSiblings {
  private final BytesTable<List<Container>> byFamily = new BytesTable<>();

  /** To be called once for each stay on the heap. */
  void add(Container ended) {
    if (!Families.hasFamily(ended.id)) {
      return;
    }
    List<Container> siblings = byFamily.get(ended.id, 0, Families.sharedLength(ended.id));
    if (siblings == null) {
      siblings = new ArrayList<>(2);
      byFamily.put(family(ended), siblings);
    }
    siblings.add(ended);
  }

  /** Gives a container with its ended siblings, and forgets them. */
  List<Container> takeWith(Container container) {
    List<Container> siblings =
        Families.hasFamily(container.id) ? byFamily.remove(family(container)) : null;
    if (siblings == null) {
      return List.of(container);
    }
    if (container.life.end() == null) {
      siblings.add(container);
    }
    return siblings;
  }

  private static byte[] family(Container container) {
    return Arrays.copyOf(container.id, Families.sharedLength(container.id));
  }
}
