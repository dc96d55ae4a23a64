package io.tenantmeter.sources.yunikorn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the application, and so the queue and user, that a record belongs to. Records name only an
 * id, and an id may be used again once its application has finished.
 */
final class Owners {
  private final ApplicationListing active;
  private final ApplicationListing previous;
  private final boolean onlyPartition;
  private final Map<String, List<YunikornApplication>> completed = new HashMap<>();
  private final Map<String, String> placements = new HashMap<>();

  Owners(ApplicationListing active, ApplicationListing previous, boolean onlyPartition) {
    this.active = active;
    this.previous = previous;
    this.onlyPartition = onlyPartition;
  }

  /** Whether the active list alone answers for this record. */
  boolean isActive(RingRecord record) {
    YunikornApplication application = active.application(record.objectId());
    return application != null && application.submittedMs() <= record.timeMs();
  }

  void addCompleted(List<YunikornApplication> applications) {
    for (YunikornApplication application : applications) {
      completed.computeIfAbsent(application.id(), id -> new ArrayList<>()).add(application);
    }
  }

  void placed(String application, String queue) {
    placements.put(application, queue);
  }

  /** The application as REST lists it or lately listed it. */
  Optional<YunikornApplication> listed(RingRecord record) {
    String id = record.objectId();
    Optional<YunikornApplication> current = Optional.ofNullable(active.application(id));
    if (isActive(record)) {
      return current;
    }
    List<YunikornApplication> finished = completed.getOrDefault(id, List.of());
    return finished.stream()
        .filter(application -> application.finishedMs() >= record.timeMs())
        .min(Comparator.comparingLong(YunikornApplication::finishedMs))
        .or(() -> current)
        .or(() -> Optional.ofNullable(previous.application(id)))
        .or(() -> finished.stream().max(Comparator.comparingLong(YunikornApplication::finishedMs)));
  }

  /**
   * A stand-in for an application that was removed before REST could list it. Empty where it may as
   * well belong to another partition.
   */
  Optional<YunikornApplication> unlisted(String id) {
    String queue = placements.getOrDefault(id, YunikornApplication.UNKNOWN);
    return onlyPartition
        ? Optional.of(YunikornApplication.named(id, queue, YunikornApplication.UNKNOWN))
        : Optional.empty();
  }
}
