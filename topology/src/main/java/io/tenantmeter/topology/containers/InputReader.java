package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.containers.ClusterEvent;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.RegistryUnavailableException;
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
    Event event = deserialize(record);
    EventRules.check(event, nowMs);
    return mapper.map(event);
  }

  private Event deserialize(ConsumerRecord<byte[], byte[]> record) {
    try {
      return registry.call(
          () -> deserializer.deserialize(record.topic(), record.headers(), record.value()));
    } catch (InvalidEventException | RegistryUnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      // The deserializer may be a user's own, and no record may stop the pipeline.
      throw new InvalidEventException(Refusal.UNREADABLE, "the value cannot be read: " + e);
    }
  }
}
