package io.tenantmeter.sources.yarn.log;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.sources.common.ContainerSubject;
import io.tenantmeter.sources.common.Conversion;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.common.ValidEvents;
import io.tenantmeter.sources.yarn.QueueNames;
import io.tenantmeter.sources.yarn.YarnSize;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts ResourceManager logs, with NodeManager logs for use, given in any order. */
public final class YarnLogConverter {
  private static final long ONE_MINUTE_MS = 60_000;
  private static final String EXPECTED =
      "Expected a ResourceManager's log, with lines such as \"2026-03-02 10:00:00,123 INFO"
          + " ...RMAuditLogger: USER=alice OPERATION=AM Allocated Container ...\"; NodeManagers'"
          + " logs can be given with it.";

  private final Notes notes = new Notes();
  private final List<String> summaries = new ArrayList<>();
  private final Events events;
  private final ValidEvents out;
  private final ResourceManagerLog resourceManager;
  private final NodeManagerLog nodeManagers;
  private final LogMerge lines;

  /** Events wait here until a container shows that the logs are of use. */
  private final Deque<Event> opening = new ArrayDeque<>();

  private long lastLineMs = LogClock.NO_TIME;
  private long latestMs = LogClock.NO_TIME;
  private boolean sawNodeManager;

  private YarnLogConverter(String cluster, ZoneId zone, @Nullable Long nodeVcores, EventSink sink) {
    Events builder = new Events(cluster);
    this.events = builder;
    this.out = new ValidEvents(sink, notes);
    this.resourceManager = new ResourceManagerLog(new QueueNames(), builder, out, notes);
    this.lines = new LogMerge(zone, this::finished);
    this.nodeManagers = new NodeManagerLog(nodeVcores, this::sendSample, builder, notes);
  }

  /**
   * Writes the events to the sink, which the caller flushes.
   *
   * @param files names as on a command line: {@code -}, or a file that may end in {@code .gz}
   * @param zone the zone of the logs' times
   * @param nodeVcores each node's vcores, for NodeManager logs that lack their start
   */
  public static Conversion convert(
      List<String> files, String cluster, ZoneId zone, @Nullable Long nodeVcores, EventSink sink)
      throws IOException {
    try {
      return new YarnLogConverter(cluster, zone, nodeVcores, sink).run(files);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private Conversion run(List<String> files) throws IOException {
    try (lines) {
      lines.add(files, notes);
      for (LogLine line = lines.next(); line != null; line = lines.next()) {
        read(line);
      }
    }
    resourceManager.finish();
    if (resourceManager.containersSeen() == 0) {
      List<String> names = files.stream().map(InputFiles::describe).toList();
      throw new IOException("No container is in " + String.join(", ", names) + ". " + EXPECTED);
    }
    // Containers that are still running count up to the log's last line.
    mark(events.heartbeat(latestMs));
    if (sawNodeManager && nodeManagers.samples() == 0) {
      notes.add(
          "The NodeManagers' logs have no lines on use",
          "set the logger ContainersMonitorImpl.audit to DEBUG");
    }
    return new Conversion(summaries, out.count(), notes.all());
  }

  private void read(LogLine line) {
    if (!resourceManager.read(line) && !readCapacity(line)) {
      sawNodeManager |= nodeManagers.read(line);
    }
    if (line.file().isFromResourceManager()) {
      if (line.timeMs() / ONE_MINUTE_MS != lastLineMs / ONE_MINUTE_MS) {
        mark(events.heartbeat(line.timeMs()));
      }
      lastLineMs = line.timeMs();
      latestMs = Math.max(latestMs, lastLineMs);
    }
  }

  /** The log gives the cluster's size whenever a node comes or goes, but no queue's share. */
  private boolean readCapacity(LogLine line) {
    if (!line.startsWith("Added node ") && !line.startsWith("Removed node ")) {
      return false;
    }
    YarnSize size;
    try {
      size = line.sizeAt(line.text().indexOf('<', line.messageAt()));
    } catch (MalformedLineException e) {
      return false;
    }
    line.file().countUsed(true);
    mark(events.snapshot(line.timeMs(), size.amounts(), List.of(), null));
    return true;
  }

  private void mark(Event event) {
    opening.add(event);
    while (!opening.isEmpty()
        && (resourceManager.containersSeen() > 0 || opening.size() > 10_000)) {
      out.accept(opening.remove());
    }
  }

  private void sendSample(
      String containerId, YarnSize size, Function<ContainerSubject, Event> event) {
    // Past the ResourceManager's log, a sample would lengthen every container that is still open.
    if (!lines.inResourceManagerLog() || !resourceManager.sendFor(containerId, event)) {
      notes.add(
          "Skipped a sample of a container that the ResourceManager's log does not show running",
          containerId);
    }
  }

  private void finished(LogFile file) {
    if (!file.isFromYarn()) {
      throw new UncheckedIOException(
          new IOException(file.describe() + " has no usable line. " + EXPECTED));
    }
    summaries.add(file.summary());
  }
}
