package io.tenantmeter.sources.common;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.InvalidEventException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** Passes on the events that the pipeline would accept, and notes the others. */
public final class ValidEvents implements Consumer<Event> {
  /** Whether a time is too far ahead depends on when it is published, so the pipeline judges. */
  private static final long FAR_FUTURE_MS = Long.MAX_VALUE / 2;

  private final EventSink sink;
  private final Notes notes;
  private long count;

  public ValidEvents(EventSink sink, Notes notes) {
    this.sink = sink;
    this.notes = notes;
  }

  /** Throws {@link UncheckedIOException} if the sink fails. */
  @Override
  public void accept(Event event) {
    try {
      EventRules.check(event, FAR_FUTURE_MS);
      sink.accept(event);
      count++;
    } catch (InvalidEventException e) {
      notes.add("Left out an event that the pipeline would refuse", String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long count() {
    return count;
  }
}
