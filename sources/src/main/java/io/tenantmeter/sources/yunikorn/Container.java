package io.tenantmeter.sources.yunikorn;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.Subject;

/**
 * A request or allocation that has not ended, as last published.
 *
 * @param id its container id
 * @param sinceMs when it took this state and subject
 * @param seenMs the last time at which it is known to have existed
 * @param missed whether the last list of applications lacked it
 */
record Container(
    AskKey key,
    String id,
    Subject subject,
    boolean running,
    long sinceMs,
    long seenMs,
    boolean missed) {

  Container seenAt(long timeMs) {
    return new Container(key, id, subject, running, sinceMs, Math.max(seenMs, timeMs), false);
  }

  Container notListed() {
    return new Container(key, id, subject, running, sinceMs, seenMs, true);
  }

  Application owner() {
    return Application.named(key.application(), subject.queue(), subject.user());
  }

  Event event(Events events) {
    return running
        ? events.allocated(sinceMs, id, subject)
        : events.requested(sinceMs, id, subject);
  }
}
