package io.tenantmeter.sources.yarn.rest;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.QueueState;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.yarn.QueueNames;
import io.tenantmeter.sources.yarn.Size;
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

  /** Takes three requests, and a fourth for node labels before Hadoop 3. Teaches {@code names}. */
  public static SchedulerView read(ResourceManager rm, QueueNames names, Notes notes)
      throws IOException {
    JsonNode scheduler = rm.scheduler();
    JsonNode metrics = rm.metrics();
    long askedAtMs = System.currentTimeMillis();
    List<App> listedApps = rm.activeApps();
    Map<String, Map<String, Double>> partitions = partitions(rm, scheduler, metrics, notes);
    Map<String, Double> capacity = capacity(scheduler, metrics, partitions);
    List<ListedQueue> queues = queues(scheduler, capacity, partitions, notes);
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
        capacity,
        queues.stream().map(ListedQueue::state).toList(),
        apps,
        byQueue == null ? null : pendingBy(apps, App::user));
  }

  public Event snapshot(Events events) {
    return events.snapshot(askedAtMs, capacity, queues, pendingByUser);
  }

  /** Teaches {@code names} the queues alone, in one request. */
  public static void readNames(ResourceManager rm, QueueNames names) throws IOException {
    List<ListedQueue> queues = queues(rm.scheduler(), Map.of(), Map.of(), new Notes());
    names.replaceAll(queues.stream().map(queue -> queue.state().getName()).toList());
  }

  private static List<ListedQueue> queues(
      JsonNode scheduler,
      Map<String, Double> capacity,
      Map<String, Map<String, Double>> partitions,
      Notes notes) {
    if (scheduler.has("rootQueue")) {
      return FairQueues.read(scheduler.path("rootQueue"), capacity);
    }
    if (scheduler.has("queues")) {
      if (CapacityQueues.countsMemoryOnly(scheduler, capacity)) {
        notes.add(ResourceManagerLog.MEMORY_ONLY, "judging by its limits on application masters");
      }
      return CapacityQueues.read(scheduler, partitions);
    }
    // The FIFO scheduler has one queue.
    QueueState only = new QueueState();
    only.setName("root.default");
    return List.of(new ListedQueue(only, true, scheduler.path("pendingContainers")));
  }

  /**
   * The sizes of the partitions that have nodes. The metrics' totals cover the default one only.
   */
  private static Map<String, Map<String, Double>> partitions(
      ResourceManager rm, JsonNode scheduler, JsonNode metrics, Notes notes) {
    Map<String, Map<String, Double>> sizes = new TreeMap<>();
    Map<String, JsonNode> listed = CapacityQueues.partitions(scheduler);
    listed.forEach(
        (label, root) -> sizes.put(label, Amounts.of(root.path("effectiveMaxResource"))));
    if (listed.size() > 1 && sizes.values().stream().allMatch(Map::isEmpty)) {
      for (ResourceManager.Node node : nodes(rm, notes)) {
        Amounts.add(
            sizes.computeIfAbsent(node.partition(), label -> new TreeMap<>()),
            node.size().amounts(),
            1);
      }
    }
    sizes.values().removeIf(size -> Amounts.memoryMb(size) == 0);
    Map<String, Double> total =
        Amounts.of(metrics.path("totalMB"), metrics.path("totalVirtualCores"));
    boolean totalIsDefault = sizes.isEmpty() || listed.size() == 1;
    if (totalIsDefault && !sizes.containsKey("") && Amounts.memoryMb(total) > 0) {
      sizes.put("", total);
    }
    return sizes;
  }

  private static List<ResourceManager.Node> nodes(ResourceManager rm, Notes notes) {
    try {
      return rm.nodes();
    } catch (IOException e) {
      notes.add(
          "Cannot list the nodes, so labelled ones are left out of the capacity",
          String.valueOf(e.getMessage()));
      return List.of();
    }
  }

  private static Map<String, Double> capacity(
      JsonNode scheduler, JsonNode metrics, Map<String, Map<String, Double>> partitions) {
    Map<String, Double> capacity = new TreeMap<>(Map.of(Size.MEMORY_MB, 0.0, Size.VCORES, 0.0));
    for (JsonNode stated :
        List.of(
            metrics.path("totalClusterResourcesAcrossPartition"),
            scheduler.at("/rootQueue/clusterResources"))) {
      if (Amounts.memoryMb(Amounts.of(stated)) > 0) {
        capacity.putAll(Amounts.of(stated));
        return capacity;
      }
    }
    partitions.values().forEach(size -> Amounts.add(capacity, size, 1));
    return capacity;
  }

  private static @Nullable Long pending(
      ListedQueue queue, @Nullable Map<String, Long> requestedByQueue, Notes notes) {
    double stated = Amounts.number(queue.pendingContainers());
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
