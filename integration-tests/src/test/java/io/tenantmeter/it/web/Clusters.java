package io.tenantmeter.it.web;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenantmeter.server.api.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Made-up clusters that are hard on a page. Each has events for one hour. */
final class Clusters {
  static final String MARKUP = "<img src=x onerror=alert(1)>&amp;\"'";
  static final String ODD = "a/b?c#d% " + MARKUP;
  static final String LARGE = "large";

  private static final Instant START = Instant.parse("2026-03-02T10:00:00Z");

  private final String cluster;
  private final List<ObjectNode> events = new ArrayList<>();
  private final ArrayNode queues;

  private Clusters(String cluster, int vcores) {
    this.cluster = cluster;
    ObjectNode snapshot = event("SNAPSHOT", 0);
    snapshot.putObject("capacity").put("vcores", vcores).put("memoryMb", 1024 * vcores);
    queues = snapshot.putArray("queues");
    event("HEARTBEAT", 60);
  }

  /** Markup in every name, a tenant with no samples, and each kind of limit. */
  static Path odd(Path directory) throws IOException {
    Clusters odd = new Clusters(ODD, 100);
    odd.queue(MARKUP);
    odd.queue("unmeasured");
    odd.queue("closed").putObject("max").put("memoryMb", 0);
    odd.queue("over").putObject("max").put("memoryMb", 4096);
    odd.queue("within").putObject("max").put("memoryMb", 4096);
    odd.run(MARKUP, 40, 4).putObject("otherResources").put(MARKUP, 1);
    odd.run("unmeasured", 8, null);
    odd.run("over", 6, 6);
    odd.run("within", 1, 0);
    return odd.write(directory.resolve("odd.jsonl"));
  }

  /** One instant, which spans no time. */
  static Path firstEventOfOdd(Path directory) throws IOException {
    Clusters first = new Clusters(ODD, 0);
    first.events.clear();
    first.event("HEARTBEAT", 0);
    return first.write(directory.resolve("first.jsonl"));
  }

  /** 1,000 queues in 10 groups; the higher its number, the more a queue holds. */
  static Path large(Path directory) throws IOException {
    Clusters large = new Clusters(LARGE, 600_000);
    for (int i = 1; i <= 1000; i++) {
      String name = "g" + i % 10 + ".q" + i;
      large.queue(name);
      large.run(name, i, i);
    }
    return large.write(directory.resolve("large.jsonl"));
  }

  private ObjectNode queue(String name) {
    return queues.addObject().put("name", name);
  }

  /** A container of so many vcores and GB. Null use is not measured. */
  private ObjectNode run(String queue, int size, Integer used) {
    ObjectNode subject =
        Json.MAPPER
            .createObjectNode()
            .put("containerId", queue)
            .put("applicationId", "app " + queue)
            .put("queue", queue)
            .put("user", "user " + queue)
            .put("vcores", size)
            .put("memoryMb", 1024 * size);
    if (used != null) {
      event("USAGE", 60)
          .put("periodMs", 3_600_000)
          .put("usedVcores", used)
          .put("usedMemoryMb", 1024 * used)
          .setAll(subject);
    }
    return event("ALLOCATED", 0).setAll(subject);
  }

  private ObjectNode event(String type, int minute) {
    ObjectNode event = Json.MAPPER.createObjectNode().put("type", type).put("cluster", cluster);
    events.add(event.put("time", START.plusSeconds(60L * minute).toString()));
    return event;
  }

  private Path write(Path file) throws IOException {
    return Files.write(file, events.stream().map(ObjectNode::toString).toList());
  }
}
