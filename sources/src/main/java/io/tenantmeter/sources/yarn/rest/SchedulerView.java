package io.tenantmeter.sources.yarn.rest;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.QueueState;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.yarn.QueueNames;
import io.tenantmeter.sources.yarn.log.ResourceManagerLog;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler at one moment: its capacity, its queues and their applications.
 *
 * @param apps those that have not finished, each with its queue as a path
 * @param askedAtMs a time just before the applications were asked for
 */
public record SchedulerView(
    long askedAtMs,
    Map<String, Double> capacity,
    List<QueueState> queues,
    List<App> apps,
    @Nullable Map<String, Long> pendingByUser) {

  /** Takes three requests, and from older versions the list of nodes too. Teaches {@code names}. */
  public static SchedulerView read(ResourceManager rm, QueueNames names, Notes notes)
      throws IOException {
    JsonNode scheduler = rm.scheduler();
    JsonNode metrics = rm.metrics();
    long askedAtMs = rm.nowMs();
    List<App> listedApps = rm.activeApps();
    ClusterSize size = ClusterSize.read(rm, scheduler, metrics, notes);
    List<ListedQueue> queues = queues(scheduler, size, notes);
    names.replaceAll(queues.stream().map(queue -> queue.state().getName()).toList());
    List<App> apps =
        listedApps.stream().map(app -> app.inQueue(names.bestPath(app.queue(), notes))).toList();
    // Hadoop 2.6 lists no requests. Later ones leave them out only where there are none.
    boolean listsRequests = apps.stream().anyMatch(app -> app.pendingContainers() != null);
    boolean nonePending = metrics.path("containersPending").asLong(-1) == 0;
    Map<String, Long> byQueue = listsRequests || nonePending ? pendingBy(apps, App::queue) : null;
    for (ListedQueue queue : queues) {
      if (queue.isLeaf()) {
        queue.state().setPendingContainers(pending(queue, byQueue, notes));
      }
    }
    return new SchedulerView(
        askedAtMs,
        size.total(),
        queues.stream().map(ListedQueue::state).toList(),
        apps,
        byQueue == null ? null : pendingBy(apps, App::user));
  }

  public Event snapshot(Events events) {
    return events.snapshot(askedAtMs, capacity, queues, pendingByUser);
  }

  /** Teaches {@code names} the queues alone, in one request. */
  public static void readNames(ResourceManager rm, QueueNames names) throws IOException {
    List<ListedQueue> queues =
        queues(rm.scheduler(), new ClusterSize(Map.of(), Map.of()), new Notes());
    names.replaceAll(queues.stream().map(queue -> queue.state().getName()).toList());
  }

  private static List<ListedQueue> queues(JsonNode scheduler, ClusterSize size, Notes notes) {
    if (scheduler.has("rootQueue")) {
      return FairQueues.read(scheduler.path("rootQueue"), size.total());
    }
    if (scheduler.has("queues")) {
      if (CapacityQueues.countsMemoryOnly(scheduler, size.total())) {
        notes.add(ResourceManagerLog.MEMORY_ONLY, "judging by its limits on application masters");
      }
      return CapacityQueues.read(scheduler, size.partitions());
    }
    // The FIFO scheduler has one queue.
    QueueState only = new QueueState();
    only.setName("root.default");
    return List.of(new ListedQueue(only, true, scheduler.path("pendingContainers")));
  }

  private static @Nullable Long pending(
      ListedQueue queue, @Nullable Map<String, Long> requestedByQueue, Notes notes) {
    double stated = YarnAmounts.number(queue.pendingContainers());
    if (stated >= 0 && stated <= Integer.MAX_VALUE) {
      return (long) stated;
    }
    String name = queue.state().getName();
    if (!queue.pendingContainers().isMissingNode()) {
      notes.add(
          "A queue's pending count makes no sense, so its applications' requests are counted",
          name + ": " + queue.pendingContainers());
      return requestedByQueue == null ? 0 : requestedByQueue.getOrDefault(name, 0L);
    }
    return requestedByQueue == null ? null : requestedByQueue.getOrDefault(name, 0L);
  }

  private static Map<String, Long> pendingBy(List<App> apps, Function<App, String> key) {
    Map<String, Long> pending = new TreeMap<>();
    for (App app : apps) {
      Long count = app.pendingContainers();
      if (count != null && count > 0) {
        pending.merge(key.apply(app), count, Long::sum);
      }
    }
    return pending;
  }
}
