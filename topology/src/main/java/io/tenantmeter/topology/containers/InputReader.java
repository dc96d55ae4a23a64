package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.Slices;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.schemas.RegistryUnavailableException;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.schemas.serde.EventDeserializer;
import io.tenantmeter.topology.events.EventMapper;
import io.tenantmeter.topology.wire.DeadLetters;
import io.tenantmeter.topology.wire.InstanceProgress;
import io.tenantmeter.topology.wire.Layout;
import io.tenantmeter.topology.wire.PackedRecords;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Reads and checks input records, and adds those that belong to one partition to its store. */
final class InputReader {
  private final ContainerStore containers;
  private final Layout layout;
  private final int ownPartition;
  private final Deserializer<Event> deserializer;
  private final InstanceProgress progress;
  private final FamiliarEvents familiar;
  private final ReadAhead readAhead = new ReadAhead();

  InputReader(
      ContainerStore containers,
      Layout layout,
      int ownPartition,
      Deserializer<Event> deserializer,
      InstanceProgress progress) {
    this.containers = containers;
    this.layout = layout;
    this.ownPartition = ownPartition;
    this.deserializer = deserializer;
    this.progress = progress;
    familiar = new FamiliarEvents(containers);
  }

  /** Adds the records of this partition, and passes on the others and those that it refuses. */
  void take(
      PackedRecords records,
      long nowMs,
      Rerouter rerouter,
      BiConsumer<ConsumerRecord<byte[], byte[]>, InvalidEventException> refused) {
    ClusterContainers likely = containers.likelyCluster();
    List<@Nullable Container> guesses = readAhead.fetch(records.keys(), likely);
    for (int i = 0; i < records.size(); i++) {
      try {
        int partition =
            mayBeFamiliar(records, i)
                ? takeInPlace(records, i, nowMs, familiar.hotContainer(likely, guesses.get(i)))
                : takeDecoded(decode(records.unpack(i), nowMs));
        if (partition != ownPartition) {
          rerouter.add(partition, records.unpack(i));
        }
      } catch (InvalidEventException e) {
        refused.accept(records.unpack(i), e);
      }
    }
  }

  private boolean mayBeFamiliar(PackedRecords records, int index) {
    if (!(deserializer instanceof EventDeserializer builtIn)
        || records.heapBytes() > Limits.RECORD_BYTES) {
      return false;
    }
    Slices values = records.values();
    int to = values.to(index);
    int bodyFrom =
        builtIn.ownBodyOffset(records.headers(index), values.bytes(), values.from(index), to);
    return bodyFrom >= 0 && familiar.turnTo(values.bytes(), bodyFrom, to);
  }

  /** Gives the record's partition, having added it if that is this one. */
  private int takeInPlace(
      PackedRecords records, int index, long nowMs, @Nullable Container onHeap) {
    int partition = onHeap == null ? layout.partitionOf(familiar.containerId()) : ownPartition;
    if (partition == ownPartition && !familiar.add(onHeap, nowMs)) {
      Event event = decode(records.unpack(index), nowMs);
      containers.add(event);
      familiar.learn(event);
    }
    return partition;
  }

  /** The same for an event that has been decoded. */
  private int takeDecoded(Event event) {
    int partition =
        event instanceof Event.Container container
                && container.value().getType() != EventType.HEARTBEAT
            ? layout.partitionOf(EventMapper.containerId(container.value()))
            : ownPartition;
    if (partition == ownPartition) {
      containers.add(event);
    }
    return partition;
  }

  private Event decode(ConsumerRecord<byte[], byte[]> record, long nowMs) {
    if (DeadLetters.size(record) > Limits.RECORD_BYTES) {
      throw new InvalidEventException(Refusal.OVER_LIMIT, "the record is over the limit of 8 MB");
    }
    if (record.value() == null) {
      throw new InvalidEventException(Refusal.UNREADABLE, "the record has no value");
    }
    Event event;
    try {
      event =
          progress.withRegistry(
              () -> deserializer.deserialize(record.topic(), record.headers(), record.value()));
    } catch (InvalidEventException | RegistryUnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      // The deserializer may be a user's own, and no record may stop the pipeline.
      throw new InvalidEventException(Refusal.UNREADABLE, "the value cannot be read: " + e);
    }
    EventRules.check(event, nowMs);
    return event;
  }
}
