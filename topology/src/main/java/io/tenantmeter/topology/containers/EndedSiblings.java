package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.BytesTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The ended containers on the heap, by {@link IdGroups group}, so that each can leave as one. */
final class EndedSiblings {
  private final BytesTable<List<Container>> byGroup = new BytesTable<>();

  /** To be called once for each stay on the heap. */
  void add(Container ended) {
    if (!IdGroups.hasGroup(ended.id)) {
      return;
    }
    List<Container> siblings = byGroup.get(ended.id, 0, IdGroups.sharedLength(ended.id));
    if (siblings == null) {
      siblings = new ArrayList<>(2);
      byGroup.put(group(ended), siblings);
    }
    siblings.add(ended);
  }

  /** Gives a container with its ended siblings, and forgets them. */
  List<Container> takeWith(Container container) {
    List<Container> siblings =
        IdGroups.hasGroup(container.id) ? byGroup.remove(group(container)) : null;
    if (siblings == null) {
      return List.of(container);
    }
    if (container.lifecycle.end() == null) {
      siblings.add(container);
    }
    return siblings;
  }

  private static byte[] group(Container container) {
    return Arrays.copyOf(container.id, IdGroups.sharedLength(container.id));
  }
}
