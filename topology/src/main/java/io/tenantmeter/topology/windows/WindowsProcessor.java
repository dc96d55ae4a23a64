package io.tenantmeter.topology.windows;

import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.ledger.Ledger;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.stores.StoreShelf;
import io.tenantmeter.topology.wire.Activity;
import io.tenantmeter.topology.wire.Folds;
import io.tenantmeter.topology.wire.Layout;
import io.tenantmeter.topology.wire.PackedRecords;
import io.tenantmeter.topology.wire.ToWindows;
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
  private static final Duration SETTLE_EVERY = Duration.ofSeconds(2);

  private final PipelineConfig config;
  private final Activity activity;
  private ProcessorContext<byte[], byte[]> context;
  private Publisher publisher;
  private Ledger ledger;
  private Pacer pacer;
  private @Nullable Cancellable ticks;

  @SuppressWarnings("NullAway.Init") // Streams calls init before anything else.
  public WindowsProcessor(PipelineConfig config, Activity activity) {
    this.config = config;
    this.activity = activity;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> newContext) {
    context = newContext;
    publisher = new Publisher(context, config, activity);
    // Also called after an aborted transaction, when the heap is ahead of the store.
    Shelf shelf = new StoreShelf(context.getStateStore(Layout.WINDOWS_STORE));
    ledger = new Ledger(shelf, config.retention(), publisher);
    pacer = new Pacer(config.clock(), activity);
    activity.received(context.taskId().partition(), ledger.offset());
    context.schedule(SETTLE_EVERY, PunctuationType.WALL_CLOCK_TIME, unused -> settle());
    stopTicks();
    startTicks();
  }

  @Override
  public void process(Record<byte[], byte[]> folded) {
    var packs = Folds.unfold(folded, context.recordMetadata().orElseThrow());
    for (var record : PackedRecords.unpack(packs)) {
      // Facts add up, so they must not be read twice, as they would be if the group's offsets
      // expired.
      if (record.offset() > ledger.offset()) {
        take(record);
        activity.received(record.partition(), ledger.offset());
        startTicks();
      }
    }
  }

  private void take(ConsumerRecord<byte[], byte[]> record) {
    long nowMs = config.clock().millis();
    try {
      ToWindows message = ToWindows.read(record.value());
      if (message instanceof ToWindows.Forget forget) {
        ledger.forget(record.offset(), forget.cluster(), nowMs);
      } else if (message instanceof ToWindows.NewFacts facts) {
        pacer.note(facts);
        if (!ledger.accept(record.offset(), facts.batch(), nowMs)) {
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
    if (pacer.begin()) {
      Ledger.Backlog backlog = ledger.work(pacer, config.clock().millis());
      pacer.end(backlog);
      if (backlog == Ledger.Backlog.NONE) {
        stopTicks();
      }
    }
  }

  private void settle() {
    if (ledger.settle(config.clock().millis())) {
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
