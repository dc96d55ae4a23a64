package io.tenantmeter.sources.yunikorn;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.sources.common.ContainerSubject;
import io.tenantmeter.sources.common.Events;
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
final class ApplicationRejections {
  /** The scheduler's own word. Its message is free text, so it goes to the log. */
  private static final String REASON = "APP_REJECT";

  private final Events events;
  private final Consumer<Event> out;
  private final Consumer<String> notices;

  /** REST keeps only the latest rejection under each application id. */
  private Map<String, YunikornApplication> previous = Map.of();

  ApplicationRejections(Events events, Consumer<Event> out, Consumer<String> notices) {
    this.events = events;
    this.out = out;
    this.notices = notices;
  }

  void publish(
      List<RingRecord> records,
      List<YunikornApplication> rejected,
      Owners owners,
      long observedSinceMs) {
    Map<String, YunikornApplication> listed = new LinkedHashMap<>();
    rejected.forEach(application -> listed.put(application.id(), application));
    Set<String> done =
        previous.values().stream()
            .map(ApplicationRejections::id)
            .collect(Collectors.toCollection(HashSet::new));
    for (RingRecord record : records) {
      if (record.kind() == RingRecord.Kind.APPLICATION_REJECTED) {
        publish(record, listed, owners, done);
      }
    }
    for (YunikornApplication application : rejected) {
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
      RingRecord record, Map<String, YunikornApplication> listed, Owners owners, Set<String> done) {
    String name = record.objectId();
    List<YunikornApplication> namesakes =
        Stream.of(listed.get(name), previous.get(name)).filter(Objects::nonNull).toList();
    Optional<YunikornApplication> owner =
        namesakes.stream().findFirst().or(() -> owners.unlisted(name));
    if (owner.isEmpty()) {
      return;
    }
    notices.accept("YuniKorn rejected application " + name + ": " + record.message());
    Optional<YunikornApplication> same =
        namesakes.stream().filter(other -> other.submittedMs() <= record.timeMs()).findFirst();
    String id = same.map(ApplicationRejections::id).orElseGet(() -> id(name, record.timeMs()));
    if (done.add(id)) {
      publish(id, same.orElse(owner.get()), record.timeMs());
    }
  }

  private void publish(String id, YunikornApplication application, long timeMs) {
    ContainerSubject subject = application.subject(Resources.NONE);
    Event event = events.rejected(timeMs, id, subject, REASON);
    try {
      EventRules.check(event, timeMs);
    } catch (InvalidEventException e) {
      // An impossible queue name is one of the reasons for a rejection.
      event = events.rejected(timeMs, id, subject.inQueue(YunikornApplication.UNKNOWN), REASON);
    }
    out.accept(event);
  }

  private static String id(YunikornApplication application) {
    return id(application.id(), application.submittedMs());
  }

  private static String id(String application, long timeMs) {
    return application + "/rejected@" + timeMs;
  }
}
