package io.tenantmeter.schemas;

import java.io.IOException;

/** Where a source puts its events: a file, standard output or Kafka. */
@FunctionalInterface
public interface EventSink extends AutoCloseable {
  void accept(Event event) throws IOException;

  /**
   * Returns once all that was accepted is delivered. After a failure, any event since the last
   * flush may be missing; sending it again is safe, because repeats change nothing.
   */
  default void flush() throws IOException {}

  @Override
  default void close() throws IOException {
    flush();
  }
}
