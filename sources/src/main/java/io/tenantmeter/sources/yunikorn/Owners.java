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
  private final Listing active;
  private final Listing previous;
  private final boolean onlyPartition;
  private final Map<String, List<Application>> completed = new HashMap<>();
  private final Map<String, String> placements = new HashMap<>();

  Owners(Listing active, Listing previous, boolean onlyPartition) {
    this.active = active;
    this.previous = previous;
    this.onlyPartition = onlyPartition;
  }

  /** Whether the active list alone answers for this record. */
  boolean isActive(RingRecord record) {
    Application application = active.application(record.objectId());
    return application != null && application.submittedMs() <= record.timeMs();
  }

  void addCompleted(List<Application> applications) {
    for (Application application : applications) {
      completed.computeIfAbsent(application.id(), id -> new ArrayList<>()).add(application);
    }
  }

  void placed(String application, String queue) {
    placements.put(application, queue);
  }

  /** The application as REST lists it or lately listed it. */
  Optional<Application> listed(RingRecord record) {
    String id = record.objectId();
    Optional<Application> current = Optional.ofNullable(active.application(id));
    if (isActive(record)) {
      return current;
    }
    List<Application> finished = completed.getOrDefault(id, List.of());
    return finished.stream()
        .filter(application -> application.finishedMs() >= record.timeMs())
        .min(Comparator.comparingLong(Application::finishedMs))
        .or(() -> current)
        .or(() -> Optional.ofNullable(previous.application(id)))
        .or(() -> finished.stream().max(Comparator.comparingLong(Application::finishedMs)));
  }

  /**
   * A stand-in for an application that was removed before REST could list it. Empty where it may as
   * well belong to another partition.
   */
  Optional<Application> unlisted(String id) {
    String queue = placements.getOrDefault(id, Application.UNKNOWN);
    return onlyPartition
        ? Optional.of(Application.named(id, queue, Application.UNKNOWN))
        : Optional.empty();
  }
}
