package io.tenantmeter.sources.yunikorn;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.Subject;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Publishes each rejected application as one rejected container of no size. Its record and its
 * entry in REST give the same container id, so either will do and both count once.
 */
final class Rejections {
  /** The scheduler's own word. Its message is free text, so it goes to the log. */
  private static final String REASON = "APP_REJECT";

  private final Events events;
  private final Consumer<Event> out;
  private final Consumer<String> notices;

  /** REST keeps only the latest rejection under each application id. */
  private Map<String, Application> previous = Map.of();

  Rejections(Events events, Consumer<Event> out, Consumer<String> notices) {
    this.events = events;
    this.out = out;
    this.notices = notices;
  }

  void publish(
      List<RingRecord> records, List<Application> rejected, Owners owners, long observedSinceMs) {
    Map<String, Application> listed = new LinkedHashMap<>();
    rejected.forEach(application -> listed.put(application.id(), application));
    Set<String> done =
        previous.values().stream()
            .map(Rejections::id)
            .collect(Collectors.toCollection(HashSet::new));
    for (RingRecord record : records) {
      if (record.kind() == RingRecord.Kind.APPLICATION_REJECTED) {
        publish(record, listed, owners, done);
      }
    }
    for (Application application : rejected) {
      long timeMs =
          application.finishedMs() == Long.MAX_VALUE
              ? application.submittedMs()
              : application.finishedMs();
      if (timeMs >= observedSinceMs && done.add(id(application))) {
        publish(id(application), application, timeMs);
      }
    }
    previous = listed;
  }

  private void publish(
      RingRecord record, Map<String, Application> listed, Owners owners, Set<String> done) {
    String name = record.objectId();
    List<Application> namesakes =
        Stream.of(listed.get(name), previous.get(name)).filter(Objects::nonNull).toList();
    Optional<Application> owner = namesakes.stream().findFirst().or(() -> owners.unlisted(name));
    if (owner.isEmpty()) {
      return;
    }
    notices.accept("YuniKorn rejected application " + name + ": " + record.message());
    Optional<Application> same =
        namesakes.stream().filter(other -> other.submittedMs() <= record.timeMs()).findFirst();
    String id = same.map(Rejections::id).orElseGet(() -> id(name, record.timeMs()));
    if (done.add(id)) {
      publish(id, same.orElse(owner.get()), record.timeMs());
    }
  }

  private void publish(String id, Application application, long timeMs) {
    Subject subject = application.subject(Resources.NONE);
    Event event = events.rejected(timeMs, id, subject, REASON);
    try {
      EventRules.check(event, timeMs);
    } catch (InvalidEventException e) {
      // An impossible queue name is one of the reasons for a rejection.
      event = events.rejected(timeMs, id, subject.inQueue(Application.UNKNOWN), REASON);
    }
    out.accept(event);
  }

  private static String id(Application application) {
    return id(application.id(), application.submittedMs());
  }

  private static String id(String application, long timeMs) {
    return application + "/rejected@" + timeMs;
  }
}
