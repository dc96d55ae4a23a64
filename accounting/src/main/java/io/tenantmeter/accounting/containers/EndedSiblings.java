package io.tenantmeter.accounting.containers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The ended containers on the heap, by {@link IdGroups group}, so that each can leave as one. */
final class EndedSiblings {
  private final Map<String, List<Container>> byGroup = new HashMap<>();

  /** To be called once for each stay on the heap. */
  void add(Container ended) {
    if (IdGroups.hasGroup(ended.id)) {
      byGroup
          .computeIfAbsent(IdGroups.sharedStart(ended.id), unused -> new ArrayList<>(2))
          .add(ended);
    }
  }

  /** Gives a container with its ended siblings, and forgets them. */
  List<Container> takeWith(Container container) {
    List<Container> siblings =
        IdGroups.hasGroup(container.id) ? byGroup.remove(IdGroups.sharedStart(container.id)) : null;
    if (siblings == null) {
      return List.of(container);
    }
    if (container.lifecycle.end() == null) {
      siblings.add(container);
    }
    return siblings;
  }
}
