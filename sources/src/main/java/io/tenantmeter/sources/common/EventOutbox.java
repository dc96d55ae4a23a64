package io.tenantmeter.sources.common;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds events until the sink has confirmed them, so that an outage of Kafka loses none. A poll
 * calls {@link #deliver} before it reads more, which bounds what is held.
 */
public final class EventOutbox {
  private final EventSink sink;
  private final List<Event> unconfirmed = new ArrayList<>();

  public EventOutbox(EventSink sink) {
    this.sink = sink;
  }

  public void add(Event event) {
    unconfirmed.add(event);
  }

  /** Sends all that is held. After a failure the next call sends it all again. */
  public void deliver() throws IOException {
    if (unconfirmed.isEmpty()) {
      return;
    }
    for (Event event : unconfirmed) {
      sink.accept(event);
    }
    sink.flush();
    unconfirmed.clear();
  }
}
