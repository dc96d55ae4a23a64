package io.tenantmeter.app.demo;

import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.EventSink;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Shows the product on a recorded run and a simulated cluster. */
@Command(name = "demo", description = "Show a recorded YARN run and a simulated week.")
public final class DemoCommand implements Callable<Integer> {
  @Option(names = "--stdout", required = true, description = "Print the simulated week's events.")
  boolean stdout;

  @Override
  public Integer call() throws IOException {
    Instant now = Instant.now();
    EventSink sink = EventJson.sink(System.out);
    Simulator.weekBefore(now).advanceTo(now, sink);
    sink.flush();
    return 0;
  }
}
