package io.tenantmeter.topology.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.containers.ClusterEvent;
import io.tenantmeter.accounting.containers.ContainerStore;
import io.tenantmeter.accounting.containers.RefusedEventException;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.topology.Layout;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.messages.DeadLetters;
import io.tenantmeter.topology.messages.DeltaMessage;
import io.tenantmeter.topology.messages.ReroutedMessage;
import io.tenantmeter.topology.poll.PollBatches;
import io.tenantmeter.topology.progress.InstanceProgress;
import io.tenantmeter.topology.progress.RegistryRetry;
import io.tenantmeter.topology.stores.StreamsStore;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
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
  private final InputReader reader;
  private final ReadAhead readAhead = new ReadAhead();
  private ProcessorContext<byte[], byte[]> context;
  private ContainerStore containers;

  @SuppressWarnings("NullAway.Init") // Streams calls init before anything else.
  public ContainersProcessor(
      Layout layout, PipelineConfig config, InstanceProgress progress, RegistryRetry registry) {
    this.layout = layout;
    this.progress = progress;
    clock = config.clock();
    reader = new InputReader(config.events().get(), registry);
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> newContext) {
    context = newContext;
    // Also called after an aborted transaction, when the heap is ahead of the store.
    SortedByteStore store = new StreamsStore(context.getStateStore(Layout.CONTAINERS_STORE));
    containers = new ContainerStore(store, clock, layout.partitions());

    context.schedule(TIDY_EVERY, PunctuationType.WALL_CLOCK_TIME, unused -> tidy());
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    RecordMetadata origin = context.recordMetadata().orElseThrow();
    List<ConsumerRecord<byte[], byte[]>> records = PollBatches.open(record, origin);
    String source = origin.topic() + "-" + origin.partition();
    if (origin.topic().equals(layout.reroutedTopic())) {
      processRerouted(records, source);
    } else if (!records.isEmpty()) {
      long appendedMs = records.get(records.size() - 1).timestamp();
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
      } else if (message instanceof ReroutedMessage.FinalityNotice notice) {
        processEvents(events, source, behind);
        events.clear();
        containers.setFinality(notice.cluster(), notice.generation(), notice.finalBeforeMs());
      }
    }
    if (!records.isEmpty()) {
      processEvents(events, source, behind);
    }
  }

  private @Nullable ReroutedMessage readOwn(ConsumerRecord<byte[], byte[]> record) {
    try {
      return ReroutedMessage.read(record.value());
    } catch (InvalidEventException e) {
      refuse(record, e.refusal(), e);
      return null;
    }
  }

  private void processEvents(
      List<ConsumerRecord<byte[], byte[]>> records, String source, boolean behind) {
    long nowMs = clock.millis();
    Rerouter rerouter = new Rerouter(context, behind, nowMs);
    containers.begin();
    for (int i = 0; i < records.size(); i++) {
      if (i % ReadAhead.RECORDS == 0) {
        readAhead.fetch(
            records.subList(i, Math.min(records.size(), i + ReadAhead.RECORDS)), containers);
      }
      processEvent(records.get(i), nowMs, rerouter);
    }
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

  private void processEvent(ConsumerRecord<byte[], byte[]> record, long nowMs, Rerouter rerouter) {
    int own = context.taskId().partition();
    try {
      ClusterEvent event = reader.read(record, nowMs);
      int home =
          event instanceof ClusterEvent.OfContainer of ? layout.partitionOf(of.containerId()) : own;
      if (home == own) {
        containers.add(event);
      } else {
        rerouter.add(home, record);
      }
    } catch (InvalidEventException e) {
      refuse(record, e.refusal(), e);
    } catch (RefusedEventException e) {
      refuse(record, Refusal.valueOf(e.reason().name()), e);
    }
  }

  private void refuse(ConsumerRecord<byte[], byte[]> record, Refusal cause, Exception why) {
    containers.countDeadLetter(cause.name());
    context.forward(
        DeadLetters.of(record, cause, String.valueOf(why.getMessage()), clock.millis()),
        Layout.DEAD_LETTERS_SINK);
  }

  private void tidy() {
    long startNanos = System.nanoTime();
    containers.tidy(() -> System.nanoTime() - startNanos < TIDY_NANOS / layout.partitions());
  }
}
