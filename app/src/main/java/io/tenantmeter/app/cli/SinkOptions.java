package io.tenantmeter.app.cli;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.EventSink;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a source's events go: to Kafka, or to standard output. */
public final class SinkOptions {
  @Option(names = "--stdout", description = "Print the events as JSON lines; needs no server.")
  private boolean stdout;

  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  public ConnectionOptions connection() {
    return connection;
  }

  /** A failure that may pass is an {@link IOException}; one that will not is a CommandFailure. */
  public EventSink open() throws IOException {
    return stdout ? standardOutput() : connection.sink();
  }

  /** JSON lines. Unlike with {@code System.out}, a closed pipe or a full disk ends the command. */
  public static EventSink standardOutput() throws IOException {
    return EventJson.sink(
        new FileOutputStream(FileDescriptor.out) {
          @Override
          public void write(byte[] bytes, int offset, int length) {
            try {
              super.write(bytes, offset, length);
            } catch (IOException e) {
              throw new CommandFailure("Cannot write to standard output: " + e.getMessage(), e);
            }
          }
        });
  }
}
