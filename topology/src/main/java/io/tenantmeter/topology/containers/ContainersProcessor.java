package io.tenantmeter.topology.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.stores.StreamsStore;
import io.tenantmeter.topology.wire.DeadLetters;
import io.tenantmeter.topology.wire.DeltaMessage;
import io.tenantmeter.topology.wire.Folds;
import io.tenantmeter.topology.wire.InstanceProgress;
import io.tenantmeter.topology.wire.Layout;
import io.tenantmeter.topology.wire.PackedRecords;
import io.tenantmeter.topology.wire.ReroutedMessage;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Sends each event on to its container's partition, and each poll's deltas to the second stage. */
public final class ContainersProcessor implements Processor<byte[], byte[], byte[], byte[]> {
  /** A record that waited longer than this in its topic is part of a backlog. */
  private static final long BACKLOG_AGE_MS = 3000;

  private static final Duration TIDY_EVERY = Duration.ofSeconds(2);

  /** For all partitions together, as one thread may have them all. */
  private static final long TIDY_NANOS = Duration.ofMillis(400).toNanos();

  private final Layout layout;
  private final Clock clock;
  private final InstanceProgress progress;
  private final Deserializer<Event> deserializer;
  private ProcessorContext<byte[], byte[]> context;
  private ContainerStore containers;
  private InputReader intake;

  @SuppressWarnings("NullAway.Init") // Streams calls init before anything else.
  public ContainersProcessor(Layout layout, PipelineConfig config, InstanceProgress progress) {
    this.layout = layout;
    this.progress = progress;
    clock = config.clock();
    deserializer = config.events().get();
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> newContext) {
    context = newContext;
    // Also called after an aborted transaction, when the heap is ahead of the store.
    SortedByteStore store = new StreamsStore(context.getStateStore(Layout.CONTAINERS_STORE));
    containers = new ContainerStore(store, clock, layout.partitions());
    intake =
        new InputReader(containers, layout, context.taskId().partition(), deserializer, progress);
    context.schedule(TIDY_EVERY, PunctuationType.WALL_CLOCK_TIME, unused -> tidy());
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    RecordMetadata origin = context.recordMetadata().orElseThrow();
    List<PackedRecords> records = Folds.unfold(record, origin);
    String source = origin.topic() + "-" + origin.partition();
    if (origin.topic().equals(layout.reroutedTopic())) {
      processRerouted(PackedRecords.unpack(records), source);
    } else if (!records.isEmpty()) {
      long appendedMs = records.get(records.size() - 1).lastTimestampMs();
      boolean behind = appendedMs > 0 && clock.millis() - appendedMs > BACKLOG_AGE_MS;
      processEvents(records, source, behind);
    }
  }

  private void processRerouted(List<ConsumerRecord<byte[], byte[]>> records, String source) {
    List<ConsumerRecord<byte[], byte[]>> events = new ArrayList<>();
    boolean behind = false;
    for (ConsumerRecord<byte[], byte[]> record : records) {
      ReroutedMessage message = readOwn(record);
      if (message instanceof ReroutedMessage.Events rerouted) {
        events.addAll(rerouted.records());
        behind = rerouted.behind();
      } else if (message instanceof ReroutedMessage.FinalityNotice finality) {
        processEvents(PackedRecords.of(events), source, behind);
        events.clear();
        containers.apply(finality);
      }
    }
    if (!records.isEmpty()) {
      processEvents(PackedRecords.of(events), source, behind);
    }
  }

  private @Nullable ReroutedMessage readOwn(ConsumerRecord<byte[], byte[]> record) {
    try {
      return ReroutedMessage.read(record.value());
    } catch (InvalidEventException e) {
      refuse(record, e);
      return null;
    }
  }

  private void processEvents(List<PackedRecords> records, String source, boolean behind) {
    long nowMs = clock.millis();
    Rerouter rerouter = new Rerouter(context, behind, nowMs);
    containers.begin();
    records.forEach(some -> intake.take(some, nowMs, rerouter, this::refuse));
    rerouter.flush();
    containers.flush(
        batch -> {
          byte[] value = new DeltaMessage.NewDeltas(source, behind, batch).toBytes();
          byte[] key = batch.cluster().getBytes(UTF_8);
          context.forward(new Record<>(key, value, nowMs), Layout.DELTAS_SINK);
        });
    if (behind) {
      progress.tookInBacklog(clock.millis());
    }
  }

  private void refuse(ConsumerRecord<byte[], byte[]> record, InvalidEventException cause) {
    containers.counts.addDeadLetter(cause.refusal());
    context.forward(
        DeadLetters.of(record, cause.refusal(), String.valueOf(cause.getMessage()), clock.millis()),
        Layout.DEAD_LETTERS_SINK);
  }

  private void tidy() {
    long startNanos = System.nanoTime();
    containers.tidy(() -> System.nanoTime() - startNanos < TIDY_NANOS / layout.partitions());
  }
}
