package io.tenantmeter.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.Product;
import io.tenantmeter.it.support.ReportingRows;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.server.client.RemoteReports;
import io.tenantmeter.server.instances.Status;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Case;
import io.tenantmeter.testkit.rows.TopicRows;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real Hadoop run through {@code publish} and the embedded stack, as a user would send it. */
class RecordedRunIT {
  private static final Case RUN = Case.recordedRun();

  @TempDir static Path directory;
  private static ServerProcess server;

  @BeforeAll
  static void publish() {
    server = ServerProcess.embedded(directory.resolve("data"), "--user-minute-rows");
    Product.runWithInput(RUN.jsonLines(), "publish", "-", "--wait", "--server", server.url())
        .successfulOut();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theStoresGiveItsReportsBeforeAndAfterARestart() {
    RUN.verify(new RemoteReports(server.client()));

    assertThat(server.stop().err()).contains("Stopped.").doesNotContain("ERROR", "WARN", "\tat ");
    server.restart();

    RUN.verify(new RemoteReports(server.client()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"minute", "hour"})
  void aReportingTopicMergesToItsReports(String size) {
    await().atMost(ChildProcess.PATIENCE).until(() -> !status().rowsPending());
    TopicRows rows =
        ReportingRows.read(
            server.bootstrapServers(),
            server.url() + "/registry",
            "tenantmeter.tenant-utilization." + size);
    for (Case.Check check : RUN.checks()) {
      Agreement.assertAgrees(
          size + " rows, " + check.query(),
          check.expected(),
          rows.report(check.cluster(), check.query()));
    }
  }

  @Test
  void theSchemasAreRegistered() {
    assertThat(server.client().get("/registry/subjects", String[].class))
        .containsExactly(
            "tenantmeter.container-events-value",
            "tenantmeter.scheduler-snapshots-value",
            "tenantmeter.tenant-utilization.hour-value",
            "tenantmeter.tenant-utilization.minute-value");
  }

  @Test
  void oneInvalidLineKeepsAWholeFileBack() {
    String lines = RUN.jsonLines() + "{\"type\":\"HEARTBEAT\"}\n";

    ChildProcess.Result result =
        Product.runWithInput(lines, "publish", "-", "--server", server.url());

    assertOneLine(
        result, "standard input, line " + (RUN.events().size() + 1) + ": time is missing");
    server.sync();
    assertThat(status().events()).isEqualTo(RUN.events().size());
  }

  @Test
  void aSecondServerIsToldWhatIsTaken() {
    String other = directory.resolve("other").toString();
    String port = "" + URI.create(server.url()).getPort();
    String kafkaPort = server.bootstrapServers().split(":", -1)[1];
    assertOneLine(
        serve(directory.resolve("data").toString(), "0", "0"), "in use by another server");
    assertOneLine(serve(other, port, "0"), "port " + port);
    assertOneLine(serve(other, "0", kafkaPort), "port " + kafkaPort + " for Kafka");
  }

  private static ChildProcess.Result serve(String dataDir, String port, String kafkaPort) {
    return Product.run("serve", "--data-dir", dataDir, "--port", port, "--kafka-port", kafkaPort);
  }

  private static Status status() {
    return server.client().get("/v1/status", Status.class);
  }

  private static void assertOneLine(ChildProcess.Result result, String cause) {
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err().lines().filter(line -> !line.startsWith("Picked up ")))
        .singleElement()
        .asString()
        .contains(cause);
  }
}
