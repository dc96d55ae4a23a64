package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.containers.ClusterEvent;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.RegistryUnavailableException;
import io.tenantmeter.schemas.serde.EventDeserializer;
import io.tenantmeter.topology.events.EventMapper;
import io.tenantmeter.topology.messages.DeadLetters;
import io.tenantmeter.topology.progress.RegistryRetry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;

/** Reads an input record, and checks it by the rules. */
final class InputReader {
  private final Deserializer<Event> deserializer;
  private final RegistryRetry registry;
  private final EventMapper mapper = new EventMapper(true);
  private final SubjectCache subjects = new SubjectCache();

  InputReader(Deserializer<Event> deserializer, RegistryRetry registry) {
    this.deserializer = deserializer;
    this.registry = registry;
  }

  /** Throws {@link InvalidEventException} for a record that can never count. */
  ClusterEvent read(ConsumerRecord<byte[], byte[]> record, long nowMs) {
    if (DeadLetters.size(record) > Limits.RECORD_BYTES) {
      throw new InvalidEventException(Refusal.OVER_LIMIT, "the record is over the limit of 8 MB");
    }
    if (record.value() == null) {
      throw new InvalidEventException(Refusal.UNREADABLE, "the record has no value");
    }
    subjects.reset();
    Event event = deserialize(record);
    Allocation subject = subjects.found();
    EventRules.check(event, nowMs, /* subjectPassed= */ subject != null);
    if (subject == null) {
      subject = mapper.subject(event);
      subjects.remember(subject);
    }
    return EventMapper.map(event, subject);
  }

  private Event deserialize(ConsumerRecord<byte[], byte[]> record) {
    try {
      return registry.call(
          () ->
              deserializer instanceof EventDeserializer builtIn
                  ? builtIn.deserialize(record.headers(), record.value(), subjects)
                  : deserializer.deserialize(record.topic(), record.headers(), record.value()));
    } catch (InvalidEventException | RegistryUnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      // The deserializer may be a user's own, and no record may stop the pipeline.
      throw new InvalidEventException(Refusal.UNREADABLE, "the value cannot be read: " + e);
    }
  }
}
