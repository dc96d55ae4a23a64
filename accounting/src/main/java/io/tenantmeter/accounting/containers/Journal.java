package io.tenantmeter.accounting.containers;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the containers on the heap durable with one write for a batch, where a write for each would
 * take most of the pipeline's CPU. The oldest pages are dropped as new ones come: a container that
 * is still being sampled moves to the newest page, and any other leaves the heap for the {@link
 * EvictedContainers}.
 */
final class Journal {
  /** A page is dropped whole, while live events wait. */
  private static final int PAGE_BYTES = 128 * 1024;

  private static final long BASE_BYTES = 2 << 20;

  /** Room for some twenty minutes of samples: images are seldom written again, and groups end. */
  private static final long BYTES_PER_LIVE_CONTAINER = 800;

  private static final long MAX_AGE_MS = Duration.ofMinutes(10).toMillis();

  private final SortedByteStore store;
  private final Function<String, ClusterContainers> clusters;
  private final Clock clock;
  private final int maxContainersOnHeap;
  private final EvictionBudget budget = new EvictionBudget();
  private final Deque<JournalPage> pages = new ArrayDeque<>();
  private JournalPage.@Nullable Draft draft;
  private long nextNumber;
  private long bytes;
  private long containersOnHeap;

  /** Those on the heap that have not ended. */
  private long liveContainers;

  Journal(
      SortedByteStore store,
      Function<String, ClusterContainers> clusters,
      Clock clock,
      int maxContainersOnHeap) {
    this.store = store;
    this.clusters = clusters;
    this.clock = clock;
    this.maxContainersOnHeap = maxContainersOnHeap;
    for (JournalPage page :
        JournalPage.replay(store, name -> clusters.apply(name).onHeap, clock.millis())) {
      append(page);
      ClusterContainers cluster = clusters.apply(page.cluster);
      page.images.stream().filter(c -> c.imagePage == page.number).forEach(c -> admit(cluster, c));
    }
  }

  /** Takes a container that the batch has changed. */
  void add(ClusterContainers cluster, Container container) {
    boolean hasImage = container.imagePage >= 0;
    budget.earnByChange(!hasImage);
    if (hasImage && container.lifecycleBefore == null) {
      draft(cluster).addCoverage(container);
      return;
    }
    if (!hasImage) {
      admit(cluster, container);
    } else if (requireNonNull(container.lifecycleBefore).end() == null
        && container.lifecycle.end() != null) {
      liveContainers--;
      cluster.ended.add(container);
    }
    draft(cluster).addImage(container);
  }

  /**
   * Drops some of the pages that are due, and all that the heap has no room for. Between batches.
   */
  void trim() {
    while (!pages.isEmpty() && containersOnHeap > maxContainersOnHeap) {
      dropOldest(any -> false);
    }
    while (!pages.isEmpty() && budget.hasAny() && isOldestDue()) {
      budget.spend(dropOldest(Journal::isStillSampled));
    }
    budget.lapse();
    storeDraft();
  }

  /** Goes on trimming while no batches come. */
  void tidy() {
    budget.earnByTime();
    trim();
  }

  /** Moves every container off the heap. */
  void drain() {
    while (!pages.isEmpty()) {
      dropOldest(any -> false);
    }
  }

  private void admit(ClusterContainers cluster, Container container) {
    containersOnHeap++;
    if (container.lifecycle.end() == null) {
      liveContainers++;
    } else {
      cluster.ended.add(container);
    }
  }

  private boolean isOldestDue() {
    return bytes > BASE_BYTES + BYTES_PER_LIVE_CONTAINER * liveContainers
        || pages.getFirst().wallMs <= clock.millis() - MAX_AGE_MS;
  }

  private static boolean isStillSampled(Container container) {
    return container.sampledSinceImage && container.lifecycle.end() == null;
  }

  private EvictionBudget.Work dropOldest(Predicate<Container> staysOnHeap) {
    JournalPage page = pages.removeFirst();
    ClusterContainers cluster = clusters.apply(page.cluster);
    List<Container> leaving = new ArrayList<>();
    int moved = 0;
    for (Container container : page.images) {
      if (container.imagePage != page.number) {
        continue;
      }
      if (staysOnHeap.test(container)) {
        draft(cluster).addImage(container);
        moved++;
      } else {
        evictWithGroup(container, cluster, leaving);
      }
    }

    cluster.evicted().store(leaving);
    store.delete(ContainerKeys.page(page.number));
    bytes -= page.bytes;
    return new EvictionBudget.Work(moved, leaving.size());
  }

  /**
   * Takes along its siblings that have ended, as they share a key. Their images stay in later
   * pages, from which a restart brings them back as they were stored.
   */
  private void evictWithGroup(Container due, ClusterContainers cluster, List<Container> leaving) {
    for (Container member : cluster.ended.takeWith(due)) {
      leaving.add(member);
      containersOnHeap--;
      liveContainers -= member.lifecycle.end() == null ? 1 : 0;
      cluster.onHeap.remove(member.id);
      member.imagePage = -1;
    }
  }

  private JournalPage.Draft draft(ClusterContainers cluster) {
    if (draft != null
        && (draft.bytes() >= PAGE_BYTES || !draft.page.cluster.equals(cluster.name))) {
      storeDraft();
    }
    if (draft == null) {
      draft = new JournalPage.Draft(nextNumber, cluster.name, clock.millis());
    }
    return draft;
  }

  /** Stores what was added. */
  void storeDraft() {
    if (draft != null) {
      append(draft.store(store));
      draft = null;
    }
  }

  private void append(JournalPage page) {
    pages.addLast(page);
    bytes += page.bytes;
    nextNumber = page.number + 1;
  }
}
