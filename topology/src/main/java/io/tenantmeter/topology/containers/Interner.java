package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.life.Life;
import io.tenantmeter.accounting.life.LifeEvent;
import io.tenantmeter.accounting.model.Subject;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.topology.events.Inputs;
import java.util.HashMap;
import java.util.Map;

/** Lets an application's containers share one subject, which saves memory and hashing. */
final class Interner {
  private static final int MAX_SUBJECTS = 50_000;

  private final Map<Subject, Subject> subjects = new HashMap<>();

  LifeEvent lifeEvent(ContainerEvent event) {
    return Inputs.lifeEvent(event, value -> shared(Inputs.subject(value)));
  }

  /** A sample nearly always names the subject that its container already has. */
  Subject subject(ContainerEvent sample, Life life) {
    Subject named = Inputs.subject(sample);
    LifeEvent.Hold latest = life.latest();
    return latest != null && latest.claim().subject().equals(named)
        ? latest.claim().subject()
        : shared(named);
  }

  private Subject shared(Subject subject) {
    if (subjects.size() == MAX_SUBJECTS) {
      subjects.clear();
    }
    return subjects.computeIfAbsent(subject, same -> same);
  }
}
