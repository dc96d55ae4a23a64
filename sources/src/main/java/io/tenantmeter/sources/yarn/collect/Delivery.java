package io.tenantmeter.sources.yarn.collect;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.sources.common.EventOutbox;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.common.ValidEvents;
import java.io.IOException;
import java.util.function.Consumer;

/** Sends a collector's events in batches that survive an outage of Kafka. */
final class Delivery implements Consumer<Event> {
  private static final int BATCH_EVENTS = 10_000;

  private final EventOutbox outbox;
  private final ValidEvents valid;
  private long deliveredCount;

  Delivery(EventSink sink, Notes notes) {
    this.outbox = new EventOutbox(sink);
    this.valid = new ValidEvents(outbox::add, notes);
  }

  @Override
  public void accept(Event event) {
    valid.accept(event);
  }

  void deliver() throws IOException {
    outbox.deliver();
    deliveredCount = valid.count();
  }

  /** Keeps the heap bounded while a long log is caught up with. */
  void deliverIfFull() throws IOException {
    if (valid.count() - deliveredCount >= BATCH_EVENTS) {
      deliver();
    }
  }
}
