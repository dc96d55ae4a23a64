package io.tenantmeter.server.instances;

import io.tenantmeter.accounting.report.ClusterSpan;
import io.tenantmeter.accounting.report.OpenContainer;
import io.tenantmeter.accounting.report.UnavailableException;
import io.tenantmeter.accounting.report.UnknownClusterException;
import io.tenantmeter.server.api.Connection;
import io.tenantmeter.topology.InstanceStatus;
import io.tenantmeter.topology.InstanceStatus.WindowPartition;
import io.tenantmeter.topology.Pipeline;
import io.tenantmeter.topology.Pipeline.OpenContainers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All instances as one. An answer is put together from each instance's part, and is given only if
 * the parts cover every partition exactly once.
 */
public final class Deployment {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

  private record Attached(Pipeline pipeline, Connection connection) {}

  private final Peers peers;
  private volatile @Nullable Attached attached;

  public Deployment(Peers peers) {
    this.peers = peers;
  }

  public void attach(Pipeline pipeline, Connection connection) {
    attached = new Attached(pipeline, connection);
  }

  public Peers peers() {
    return peers;
  }

  public Pipeline pipeline() {
    return attached().pipeline;
  }

  public Connection connection() {
    return attached().connection;
  }

  public Pipeline.State state() {
    Attached now = attached;
    return now == null ? Pipeline.State.STARTING : now.pipeline.state();
  }

  List<ClusterSpan> clusters() {
    return windows(statuses()).stream()
        .flatMap(window -> window.clusters().stream())
        .sorted(Comparator.comparing(ClusterSpan::cluster))
        .toList();
  }

  public void requireCluster(String cluster) {
    if (clusters().stream().noneMatch(span -> span.cluster().equals(cluster))) {
      throw new UnknownClusterException(cluster);
    }
  }

  public Status status() {
    // The lag first: with none, all earlier input is in the statuses that follow.
    Pipeline.Lag lag = pipeline().lag();
    List<InstanceStatus> parts = statuses();
    InstanceStatus whole = merge(parts);
    InstanceStatus.Counts counts = whole.counts();
    boolean caughtUp =
        lag.inputRecords() == 0 && lag.internalRecords() == 0 && whole.includes(whole);
    return new Status(
        state(),
        parts.size(),
        pipeline().partitions(),
        caughtUp,
        whole.windows().stream().anyMatch(WindowPartition::rowsPending),
        whole.pausedBy(),
        false,
        lag,
        counts.events(),
        counts.repeats(),
        counts.corrections(),
        counts.deadLetters());
  }

  /** Waits until reports include all that was published before the call; false if time ran out. */
  public boolean sync(Duration timeout) throws InterruptedException {
    long deadlineNanos = System.nanoTime() + timeout.toNanos();
    boolean inputArrived = false;
    InstanceStatus target = null;
    while (true) {
      try {
        inputArrived =
            inputArrived
                || pipeline()
                    .awaitInput(Duration.ofNanos(Math.max(0, deadlineNanos - System.nanoTime())));
        if (inputArrived) {
          InstanceStatus now = merge(statuses());
          target = Objects.requireNonNullElse(target, now);
          if (now.includes(target)) {
            return true;
          }
        }
      } catch (UnavailableException e) {
        // A start or a rebalance is worth waiting for, as long as the caller will.
        if (System.nanoTime() - deadlineNanos >= 0) {
          throw e;
        }
        Thread.sleep(POLL_INTERVAL.toMillis());
        continue;
      }
      if (System.nanoTime() - deadlineNanos >= 0) {
        return false;
      }
      Thread.sleep(POLL_INTERVAL.toMillis());
    }
  }

  public List<OpenContainer> openContainers(String cluster, int limit) {
    Pipeline pipeline = pipeline();
    List<OpenContainers> parts = new ArrayList<>(List.of(pipeline.openContainers(cluster, limit)));
    parts.addAll(peers.openContainers(pipeline.peers(), cluster, limit));
    requireWhole(parts.stream().flatMap(part -> part.partitions().stream()));
    return parts.stream()
        .flatMap(part -> part.containers().stream())
        .sorted(
            Comparator.comparing(OpenContainer::since).thenComparing(OpenContainer::containerId))
        .limit(limit)
        .toList();
  }

  private List<InstanceStatus> statuses() {
    Pipeline pipeline = pipeline();
    List<InstanceStatus> parts = new ArrayList<>(List.of(pipeline.status()));
    parts.addAll(peers.statuses(pipeline.peers()));
    return parts;
  }

  private InstanceStatus merge(List<InstanceStatus> parts) {
    return new InstanceStatus(
        requireWhole(parts.stream().flatMap(part -> part.containerPartitions().stream())),
        parts.stream()
            .map(InstanceStatus::counts)
            .reduce(InstanceStatus.Counts.NONE, InstanceStatus.Counts::plus),
        windows(parts),
        parts.stream()
            .map(InstanceStatus::pausedBy)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null));
  }

  private List<WindowPartition> windows(List<InstanceStatus> parts) {
    List<WindowPartition> windows =
        parts.stream().flatMap(part -> part.windows().stream()).toList();
    requireWhole(windows.stream().map(WindowPartition::partition));
    return windows;
  }

  private Set<Integer> requireWhole(Stream<Integer> partitions) {
    List<Integer> covered = partitions.sorted().toList();
    if (!covered.equals(IntStream.range(0, pipeline().partitions()).boxed().toList())) {
      throw new UnavailableException(
          "No whole answer yet: an instance is away, or partitions are moving or being restored");
    }
    return Set.copyOf(covered);
  }

  private Attached attached() {
    Attached now = attached;
    if (now == null) {
      throw new UnavailableException("The pipeline is starting");
    }
    return now;
  }
}
