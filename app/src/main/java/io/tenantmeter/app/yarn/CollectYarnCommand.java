package io.tenantmeter.app.yarn;

import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.sources.yarn.collect.YarnCollector;
import io.tenantmeter.sources.yarn.rest.ResourceManager;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Follows a ResourceManager. */
@Command(
    name = "yarn",
    description = "Follow a ResourceManager: containers, queues, shares and pending counts.")
public final class CollectYarnCommand implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(CollectYarnCommand.class);

  @Mixin private CollectorOptions options = new CollectorOptions();

  @Option(
      names = "--max-listings",
      paramLabel = "N",
      description =
          "How many applications' containers one poll may list, at two requests each (default: 50).")
  private int maxListings = 50;

  @Override
  public Integer call() throws IOException {
    OptionChecks.positive("--max-listings", maxListings);
    Duration interval = options.interval(Duration.ofSeconds(10));
    YarnCollector.Settings settings =
        new YarnCollector.Settings(
            options.cluster(), interval, maxListings, options.log(), options.stateFile());
    ResourceManager rm = new ResourceManager(options.yarn().http(), options.yarn().addresses());
    if (settings.log() == null) {
      LOG.warn(
          "Without --log, container times are approximate: an end is known only to the nearest"
              + " poll, and containers shorter than a poll, preemptions and rejections are missed.");
    }
    try (EventSink sink = options.openSink();
        YarnCollector collector = new YarnCollector(rm, settings, sink, options.notes())) {
      options.run(collector, interval);
    }
    return 0;
  }
}
