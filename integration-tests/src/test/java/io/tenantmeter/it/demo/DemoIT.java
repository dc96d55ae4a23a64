package io.tenantmeter.it.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.KafkaFixture;
import io.tenantmeter.it.support.Product;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.testkit.Agreement;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  @TempDir Path directory;

  @Test
  void aFewHoursPrintBothReportsAndLeaveNothingBehind() {
    assertExitsCleanly("--start=" + Instant.now().minus(Duration.ofHours(3)));
  }

  @Test
  @Tag("slow")
  void soDoesTheWholeWeek() {
    assertExitsCleanly();
  }

  private void assertExitsCleanly(String... more) {
    ProcessBuilder demo = Product.command(List.of("demo", "--exit", "--port=0", "--kafka-port=0"));
    demo.command().addAll(List.of(more));
    demo.command().add(1, "-Djava.io.tmpdir=" + directory);
    ChildProcess.Result result = ChildProcess.run(demo.directory(directory.toFile()), "");
    assertThat(result.successfulOut())
        .containsSubsequence("A real run", "root.etl", "A simulated week", "root.ml.training");
    assertThat(result.err().lines())
        .as("the log, in which the broker speaks only of errors")
        .noneMatch(line -> line.contains(" INFO ") && line.contains("[BrokerServer"));
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  @Tag("slow")
  void aSecondFeedTakesUpTheFirstAndGoesOnLive() {
    try (ServerProcess server =
        ServerProcess.external(KafkaFixture.shared(), KafkaFixture.newPrefix(), directory)) {
      Instant start = Instant.now().minus(Duration.ofHours(30));
      Product.run("demo", "--feed", "--exit", "--start=" + start, "--server=" + server.url())
          .successfulOut();
      server.sync();
      String firstDay = "/v1/clusters/simulated/report?to=" + start.plus(Duration.ofDays(1));
      JsonNode before = server.json(firstDay);
      assertThat(before.at("/tenants").findValues("vcoreSeconds"))
          .anyMatch(seconds -> seconds.asDouble() > 0);
      try (ChildProcess feed = Product.start("demo", "--feed", "--server=" + server.url())) {
        await().atMost(ChildProcess.PATIENCE).until(() -> feed.err().contains("Going on live"));
        Instant live = Instant.now();
        await().atMost(ChildProcess.PATIENCE).until(() -> latest(server).isAfter(live));
      }
      server.sync();
      Agreement.assertAgrees(
          "the first day", before.get("tenants"), server.json(firstDay).get("tenants"));
    }
  }

  private static Instant latest(ServerProcess server) {
    return Instant.parse(server.json("/v1/clusters/simulated/queues").get("time").asText());
  }
}
