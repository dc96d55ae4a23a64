package io.tenantmeter.accounting.containers;

import io.tenantmeter.accounting.deltas.Deltas;
import io.tenantmeter.accounting.lifecycle.Lifecycle;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.model.Sample;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Applies some of one cluster's events to its containers, and gathers the deltas. Every event goes
 * through here, from a file or from a topic.
 */
public final class ClusterBatch {
  private final ContainerTable containers;
  private final long finalBeforeMs;
  private final Deltas deltas = new Deltas();
  private final List<Container> changed = new ArrayList<>();

  /** While nothing is final, {@code finalBeforeMs} is 0. */
  public ClusterBatch(ContainerTable containers, long finalBeforeMs) {
    this.containers = containers;
    this.finalBeforeMs = finalBeforeMs;
  }

  /**
   * Tells whether the event was news, and not a repeat.
   *
   * @throws RefusedEventException having changed nothing
   */
  public boolean apply(ClusterEvent event) {
    if (event instanceof ClusterEvent.Usage usage) {
      requireNotFinal(event, usage.sample().toMs() - 1);
      return apply(container(usage), usage.sample().from(finalBeforeMs));
    } else if (event instanceof ClusterEvent.StateChange change) {
      return apply(container(change), change.event());
    } else if (event instanceof ClusterEvent.Scheduler scheduler) {
      requireNotFinal(event, scheduler.snapshot().timeMs());
      deltas.addSnapshot(scheduler.snapshot());
    } else if (event instanceof ClusterEvent.Heartbeat heartbeat) {
      requireNotFinal(event, heartbeat.timeMs());
      deltas.addEventTime(heartbeat.timeMs());
    }
    return true;
  }

  /** Ends the batch: hands over each container that it changed, and gives the deltas. */
  public Deltas finish(Consumer<Container> save) {
    for (Container container : changed) {
      if (container.lifecycleBefore != null) {
        container.lifecycle.addDifference(container.lifecycleBefore, deltas);
      }
      save.accept(container);
      container.lifecycleBefore = null;
      container.inBatch = false;
    }
    return deltas;
  }

  private boolean apply(Container container, LifecycleEvent event) {
    Lifecycle before = container.lifecycle;
    Lifecycle after = before.with(event);
    if (after != before) {
      containers.requireRoom(before, after);
      hold(container);
      container.lifecycle = after;
      if (container.lifecycleBefore == null) {
        container.lifecycleBefore = before;
      }
    }
    // An event that lost to another still shows that its minute was not silent. One of final time
    // shows nothing of that time: the ledger moves its changes to the first open minute.
    if (event.timeMs() >= finalBeforeMs) {
      deltas.addEventTime(event.timeMs());
    }
    return after != before;
  }

  private boolean apply(Container container, Sample sample) {
    hold(container);
    deltas.addPeriod(sample.fromMs(), sample.toMs());
    containers.recallSampledTime(container, sample);
    boolean news = container.sampled.count(sample, deltas);
    containers.archiveSampledTime(container);
    return news;
  }

  private Container container(ClusterEvent.OfContainer event) {
    Container known = containers.find(event.containerId());
    return known == null ? new Container(event.containerId()) : known;
  }

  private void hold(Container container) {
    if (!container.inBatch) {
      container.inBatch = true;
      changed.add(container);
      containers.hold(container);
    }
  }

  private void requireNotFinal(ClusterEvent event, long timeMs) {
    if (timeMs < finalBeforeMs) {
      throw new RefusedEventException(
          RefusedEventException.Reason.FINAL_TIME,
          "time before %s is final in cluster %s"
              .formatted(Instant.ofEpochMilli(finalBeforeMs), event.cluster()));
    }
  }
}
