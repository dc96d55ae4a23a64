package io.tenantmeter.sources.yarn.log;

import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.yarn.YarnSize;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/**
 * Reads the placement processor's warnings. It logs each failed try alike, so a try is a rejection
 * only if no line follows to say that it will be retried.
 */
final class PlacementRejections {
  private static final String REQUEST = "SchedulingRequestPBImpl{";
  private static final int MAX_CONTAINERS_IN_REQUEST = 100_000;

  private record Request(long id, long containers, YarnSize size) {}

  private record Failure(
      LoggedApplication application, Request request, long atMs, String reason) {}

  private final Deque<Failure> delayed = new ArrayDeque<>();
  private final LoggedApplications applications;
  private final Events events;
  private long lastSentMs;
  private long sentInThatMs;

  PlacementRejections(LoggedApplications applications, Events events) {
    this.applications = applications;
    this.events = events;
  }

  boolean read(LogLine line) {
    if (line.startsWith("Following requests of [") && line.has("] were rejected by")) {
      failed(line, "COULD_NOT_PLACE_ON_NODE");
    } else if (line.startsWith("Not retrying request for application [")) {
      failed(line, "COULD_NOT_SCHEDULE_ON_NODE");
    } else if (line.startsWith("Going to retry request for application [")) {
      retried(line.word("["), requestAt(line, line.after(REQUEST)));
    } else {
      return false;
    }
    return true;
  }

  void sendDue(long nowMs) {
    while (!delayed.isEmpty() && Math.abs(nowMs - delayed.element().atMs()) > Containers.DELAY_MS) {
      send(delayed.remove());
    }
  }

  private void failed(LogLine line, String reason) {
    LoggedApplication application = applications.get(line.word("["), line.timeMs());
    for (int at = line.after(REQUEST); at >= 0; at = line.after(REQUEST, at)) {
      delayed.add(new Failure(application, requestAt(line, at), line.timeMs(), reason));
    }
  }

  private void retried(String applicationId, Request request) {
    for (Iterator<Failure> failures = delayed.iterator(); failures.hasNext(); ) {
      Failure failure = failures.next();
      if (failure.application().id.equals(applicationId) && failure.request().equals(request)) {
        failures.remove();
        return;
      }
    }
  }

  /** YARN gives a rejected container no id, so it gets one that the same log gives again. */
  private void send(Failure failure) {
    if (failure.atMs() != lastSentMs) {
      lastSentMs = failure.atMs();
      sentInThatMs = 0;
    }
    for (long i = 0; i < failure.request().containers(); i++) {
      String id = failure.application().id + "_rejected_" + failure.atMs() + "_" + sentInThatMs++;
      applications.send(
          failure.application(),
          failure.request().size(),
          subject -> events.rejected(failure.atMs(), id, subject, failure.reason()));
    }
  }

  private static Request requestAt(LogLine line, int at) {
    long containers = line.numberAt(line.after("numAllocations=", at));
    if (containers > MAX_CONTAINERS_IN_REQUEST) {
      throw new MalformedLineException();
    }
    int idAt = line.after("allocationReqId=", at);
    long id = line.text().startsWith("-", idAt) ? -1 : line.numberAt(idAt);
    return new Request(id, containers, line.sizeAt(line.after("resources=", at)));
  }
}
