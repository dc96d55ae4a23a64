package io.tenantmeter.topology.windows;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.ledger.Ledger;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.topology.Layout;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.messages.DeltaMessage;
import io.tenantmeter.topology.poll.PollBatches;
import io.tenantmeter.topology.progress.InstanceProgress;
import io.tenantmeter.topology.progress.RegistryRetry;
import io.tenantmeter.topology.stores.StreamsStore;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Feeds a partition's ledger, and gives it slices of time between polls. */
public final class WindowsProcessor implements Processor<byte[], byte[], byte[], byte[]> {
  private static final Duration TICK = Duration.ofMillis(20);
  private static final Duration FINAL_TIME_EVERY = Duration.ofSeconds(2);

  private final PipelineConfig config;
  private final InstanceProgress progress;
  private final RegistryRetry registry;
  private ProcessorContext<byte[], byte[]> context;
  private Publisher publisher;
  private Ledger ledger;
  private SweepScheduler scheduler;
  private @Nullable Cancellable ticks;

  @SuppressWarnings("NullAway.Init") // Streams calls init before anything else.
  public WindowsProcessor(
      PipelineConfig config, InstanceProgress progress, RegistryRetry registry) {
    this.registry = registry;
    this.config = config;
    this.progress = progress;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> newContext) {
    context = newContext;
    publisher = new Publisher(context, config, registry);
    // Also called after an aborted transaction, when the heap is ahead of the store.
    SortedByteStore store = new StreamsStore(context.getStateStore(Layout.WINDOWS_STORE));
    ledger = new Ledger(store, config.retention(), publisher);
    scheduler = new SweepScheduler(config.clock(), progress);
    progress.received(context.taskId().partition(), ledger.offset());
    context.schedule(
        FINAL_TIME_EVERY, PunctuationType.WALL_CLOCK_TIME, unused -> advanceFinalTime());
    stopTicks();
    startTicks();
  }

  @Override
  public void process(Record<byte[], byte[]> batch) {
    for (var record : PollBatches.open(batch, context.recordMetadata().orElseThrow())) {
      // Deltas add up, so they must not be read twice, as they would be if the group's offsets
      // expired.
      if (record.offset() > ledger.offset()) {
        take(record);
        progress.received(record.partition(), ledger.offset());
        startTicks();
      }
    }
  }

  private void take(ConsumerRecord<byte[], byte[]> record) {
    long nowMs = config.clock().millis();
    try {
      DeltaMessage message = DeltaMessage.read(record.value());
      if (message instanceof DeltaMessage.Forget forget) {
        ledger.forget(record.offset(), forget.cluster(), nowMs);
      } else if (message instanceof DeltaMessage.NewDeltas deltas) {
        scheduler.note(deltas);
        if (!ledger.accept(record.offset(), deltas.batch(), nowMs)) {
          refuse(
              record,
              Refusal.FINAL_TIME,
              "usage or a snapshot in this batch was on its way when its time became final");
        }
      }
    } catch (InvalidEventException e) {
      refuse(record, e.refusal(), String.valueOf(e.getMessage()));
    }
  }

  private void refuse(ConsumerRecord<byte[], byte[]> record, Refusal cause, String message) {
    ledger.countRefusal(record.offset(), cause.name(), config.clock().millis());
    publisher.deadLetter(record, cause, message);
  }

  private void tick() {
    if (scheduler.begin()) {
      Ledger.Backlog backlog = ledger.work(scheduler, config.clock().millis());
      scheduler.end(backlog);
      if (backlog == Ledger.Backlog.NONE) {
        stopTicks();
      }
    }
  }

  private void advanceFinalTime() {
    if (ledger.advanceFinalTime(config.clock().millis())) {
      startTicks();
    }
  }

  /** Ticks run only while there is work, since each makes Streams commit. */
  private void startTicks() {
    if (ticks == null) {
      ticks = context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, unused -> tick());
    }
  }

  private void stopTicks() {
    if (ticks != null) {
      ticks.cancel();
      ticks = null;
    }
  }
}
