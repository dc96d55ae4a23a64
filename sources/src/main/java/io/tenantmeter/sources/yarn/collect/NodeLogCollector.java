package io.tenantmeter.sources.yarn.collect;

import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.common.PollLoop;
import io.tenantmeter.sources.yarn.log.LogFollower;
import io.tenantmeter.sources.yarn.log.NodeManagerLog;
import io.tenantmeter.sources.yarn.rest.ResourceManager;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects containers' use from one NodeManager's log. */
public final class NodeLogCollector implements PollLoop.Poll, Closeable {
  private static final int BATCH_SAMPLES = 10_000;

  private final ResourceManager rm;
  private final Path stateFile;
  private final Notes notes;
  private final LogFollower follower;
  private final SampleQueue samples;
  private final NodeManagerLog log;
  private boolean knowsVcores;

  /** {@code nodeVcores} serves if the log lacks the NodeManager's start. */
  public NodeLogCollector(
      ResourceManager rm,
      FollowedLog followed,
      @Nullable Long nodeVcores,
      String cluster,
      Path stateFile,
      EventSink sink,
      Notes notes)
      throws IOException {
    this.rm = rm;
    this.stateFile = stateFile;
    this.notes = notes;
    this.follower =
        new LogFollower(
            followed.path(), followed.zone(), YarnCheckpoint.read(stateFile).logReadAtMs(), notes);
    SampleQueue queue =
        new SampleQueue(new ApplicationOwners(rm, false, notes), new Delivery(sink, notes), notes);
    this.samples = queue;
    this.log =
        new NodeManagerLog(
            nodeVcores,
            (id, size, event) -> queue.add(new UnownedSample(id, size, event)),
            new Events(cluster),
            notes);
    this.knowsVcores = nodeVcores != null;
  }

  @Override
  public void run() throws IOException {
    learnVcores();
    samples.send();
    follower.readNew(
        line -> {
          log.read(line);
          if (samples.size() >= BATCH_SAMPLES) {
            samples.send();
          }
        });
    samples.send();
    YarnCheckpoint.of(follower.caughtUpAtMs(), List.of()).write(stateFile, notes);
  }

  @Override
  public void close() throws IOException {
    follower.close();
  }

  /** Where all nodes are alike, it does not matter which of them this is. */
  private void learnVcores() throws IOException {
    if (!knowsVcores) {
      List<Long> sizes = rm.nodes().stream().map(node -> node.size().vcores()).distinct().toList();
      if (sizes.size() == 1) {
        log.assumeNodeVcores(sizes.get(0));
      }
      knowsVcores = true;
    }
  }
}
