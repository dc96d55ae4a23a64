package io.tenantmeter.it.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.Product;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.server.api.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real containers on a real YARN, through both collectors, Kafka and the pipeline. */
@Tag("slow")
class MiniYarnIT {
  private static final Map<String, Double> STEADY_SHARE_MB =
      Map.of("root.etl", 2048.0, "root.analytics.adhoc", 1024.0, "root.analytics.bi", 1024.0);

  @TempDir static Path serverData;
  private static ServerProcess server;

  @TempDir Path folder;

  @BeforeAll
  static void startServer() {
    server = ServerProcess.embedded(serverData);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void givesAllSixteenFieldsAndYarnsOwnTotals(MiniYarn.Scheduler scheduler) throws IOException {
    String cluster = scheduler.name();
    try (ChildProcess yarn = MiniYarn.start(scheduler, folder)) {
      String url = yarn.awaitOutput(MiniYarn.READY).group(1);
      List<String> target = List.of("--url", url, "--cluster", cluster, "--server", server.url());
      List<String> follow =
          List.of(
              "collect",
              "yarn",
              "--interval",
              "2s",
              "--log",
              folder.resolve("rm.log").toString(),
              "--state",
              folder.resolve("state.json").toString());
      try (ChildProcess nodes = start(List.of("collect", "yarn-node"), target);
          ChildProcess first = start(follow, target)) {
        await()
            .atMost(ChildProcess.PATIENCE)
            .until(() -> Files.exists(folder.resolve("state.json")));
        Files.createFile(folder.resolve("go"));
        awaitReport(
            cluster,
            rows ->
                assertThat(rows)
                    .hasSize(3)
                    .allMatch(row -> row.path("contentionSeconds").asDouble() > 0));
        // Two run at once for a while; then the first dies with containers open.
        try (ChildProcess second = start(follow, target)) {
          await()
              .atMost(ChildProcess.PATIENCE)
              .until(() -> second.err().contains("Collecting cluster"));
          first.kill();
          yarn.awaitOutput(MiniYarn.DONE);
          awaitReport(cluster, MiniYarnIT::assertComplete);
          await().atMost(ChildProcess.PATIENCE).untilAsserted(() -> assertAgreesWithYarn(target));
          assertThat(nodes.err()).doesNotContain("WARN");
        }
      }
    }
  }

  private static void assertComplete(List<JsonNode> rows) {
    assertThat(rows.stream().mapToInt(row -> row.path("containersStarted").asInt()).sum())
        .isEqualTo(Workload.CONTAINERS);
    for (JsonNode row : rows) {
      String queue = row.path("tenantName").asText();
      assertThat(row.properties().stream().filter(field -> field.getKey().startsWith("avgYarn")))
          .as("%s", row)
          .hasSize(15)
          .allMatch(field -> field.getValue().isNumber());
      assertThat(row.path("avgYarnMemorySteadyFairShare").asDouble())
          .as(queue)
          .isCloseTo(STEADY_SHARE_MB.get(queue), withinPercentage(1));
      assertThat(row.path("avgYarnPoolFairShareCpuDuringContention").asDouble())
          .as(queue)
          .isPositive();
      assertThat(row.path("avgYarnMemoryUtilization").asDouble())
          .as(queue)
          .isPositive()
          .isLessThan(row.path("avgYarnMemoryAllocation").asDouble());
      assertThat(row.path("memoryUsageCoverage").asDouble()).as(queue).isGreaterThan(0.5);
    }
  }

  private static void assertAgreesWithYarn(List<String> target) throws IOException {
    List<String> verify =
        Stream.concat(Stream.of("verify", "--format", "json"), target.stream()).toList();
    JsonNode result =
        Json.MAPPER.readTree(Product.run(verify.toArray(String[]::new)).successfulOut());
    JsonNode all = result.at("/rows/0");
    assertThat(result.path("applications").asInt()).isEqualTo(3);
    assertThat(all.path("yarnMemoryMbSeconds").asDouble())
        .isGreaterThan(1024.0 * Workload.CONTAINERS * Workload.CONTAINER_SECONDS);
    assertThat(all.path("memoryMbSeconds").asDouble())
        .isCloseTo(all.path("yarnMemoryMbSeconds").asDouble(), withinPercentage(0.5));
  }

  private static void awaitReport(String cluster, Consumer<List<JsonNode>> check) {
    await()
        .atMost(ChildProcess.PATIENCE)
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () -> {
              String body = server.get("/v1/clusters/" + cluster + "/report").body();
              check.accept(
                  Json.MAPPER
                      .readTree(body)
                      .path("tenants")
                      .valueStream()
                      .filter(row -> STEADY_SHARE_MB.containsKey(row.path("tenantName").asText()))
                      .toList());
            });
  }

  private static ChildProcess start(List<String> command, List<String> target) {
    return Product.start(Stream.concat(command.stream(), target.stream()).toArray(String[]::new));
  }
}
