package io.tenantmeter.topology.containers;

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
    return Inputs.lifeEvent(event, this::subject);
  }

  Subject subject(ContainerEvent event) {
    if (subjects.size() == MAX_SUBJECTS) {
      subjects.clear();
    }
    return subjects.computeIfAbsent(Inputs.subject(event), same -> same);
  }
}
