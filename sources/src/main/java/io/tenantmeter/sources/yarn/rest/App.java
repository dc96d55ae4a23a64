package io.tenantmeter.sources.yarn.rest;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.sources.common.JsonTrees;
import io.tenantmeter.sources.yarn.QueueNames;
import io.tenantmeter.sources.yarn.YarnIds;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An application as the ResourceManager lists it.
 *
 * @param queue a path or a short name
 * @param pendingContainers null where YARN does not list requests, as for one with none
 */
public record App(
    String id,
    String user,
    String queue,
    boolean finished,
    long startedMs,
    long finishedMs,
    long runningContainers,
    long allocatedMb,
    @Nullable Long pendingContainers,
    double memoryMbSeconds,
    double vcoreSeconds) {
  private static final Set<String> FINAL_STATES = Set.of("FINISHED", "FAILED", "KILLED");

  App inQueue(String path) {
    return new App(
        id,
        user,
        path,
        finished,
        startedMs,
        finishedMs,
        runningContainers,
        allocatedMb,
        pendingContainers,
        memoryMbSeconds,
        vcoreSeconds);
  }

  /** Null if it lacks an id or a user. */
  static @Nullable App parse(JsonNode app) {
    String id = app.path("id").asText("");
    String user = app.path("user").asText("");
    String queue = app.path("queue").asText("");
    if (!YarnIds.isApplication(id) || user.isEmpty()) {
      return null;
    }
    return new App(
        id,
        user,
        queue.isEmpty() ? QueueNames.UNKNOWN : queue,
        FINAL_STATES.contains(app.path("state").asText()),
        app.path("startedTime").asLong(),
        app.path("finishedTime").asLong(),
        Math.max(0, app.path("runningContainers").asLong()),
        Math.max(0, app.path("allocatedMB").asLong()),
        app.has("resourceRequests") ? pending(app.path("resourceRequests")) : null,
        Math.max(0, YarnAmounts.number(app.path("memorySeconds"))),
        Math.max(0, YarnAmounts.number(app.path("vcoreSeconds"))));
  }

  /** A request is repeated for each host and rack that would do; "*" counts it once. */
  private static long pending(JsonNode requests) {
    long pending = 0;
    for (JsonNode request : JsonTrees.objects(requests)) {
      JsonNode placed = request.at("/resourceSizing/numAllocations");
      if (!placed.isMissingNode()) {
        pending += Math.max(0, placed.asInt());
      } else if (request.path("resourceName").asText().equals("*")) {
        pending += Math.max(0, request.path("numContainers").asInt());
      }
    }
    return pending;
  }
}
