package io.tenantmeter.it.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.Product;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands against a server with TLS and credentials, its embedded registry included. */
@Tag("slow")
class SecuredServerIT {
  private static final String PASSWORD = "changeit";

  @TempDir private Path directory;

  @Test
  void anOperatorPublishesAndATeamSeesOnlyItsOwn() throws IOException {
    keytool(
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=test",
        "-ext",
        "san=ip:127.0.0.1,dns:localhost");
    keytool("-exportcert", "-rfc", "-file", file("ca.pem"));
    Files.writeString(
        directory.resolve("credentials.yaml"),
        """
        credentials:
          - token: operator
          - {user: bi, password: bi-password, queues: [analytics.bi]}
        """);
    Case run = Case.recordedRun();
    String events = run.writeEvents(directory).toString();
    try (ServerProcess server =
        ServerProcess.embedded(
            directory.resolve("data"),
            "--auth-file",
            file("credentials.yaml"),
            "--tls-keystore",
            file("server.p12"),
            "--tls-keystore-password",
            PASSWORD)) {
      assertThat(server.url()).startsWith("https://");
      call(server, "publish", events, "--wait", "--server-token", "operator").successfulOut();

      JsonNode whole =
          Agreement.parse(
              call(server, "report", "--format=json", "--server-token=operator").successfulOut());
      Agreement.assertAgrees("the operator's report", run.checks().get(0).expected(), whole);
      assertThat(whole.get("caughtUp").asBoolean()).isTrue();
      JsonNode own =
          Agreement.parse(
              call(
                      server,
                      "report",
                      "--format=json",
                      "--server-user=bi",
                      "--server-password=bi-password")
                  .successfulOut());
      assertThat(own.get("tenants")).containsExactly(whole.get("tenants").get(1));

      assertThat(call(server, "report").err()).contains("needs a user and password");
      assertThat(
              call(server, "publish", events, "--server-user=bi", "--server-password=bi-password")
                  .err())
          .contains("no limit");
      assertThat(server.stop().err()).doesNotContain(PASSWORD, "bi-password");
    }
  }

  private ChildProcess.Result call(ServerProcess server, String... arguments) {
    return Product.run(
        Stream.concat(
                Stream.of(arguments),
                Stream.of("--server", server.url(), "--server-ca", file("ca.pem")))
            .toArray(String[]::new));
  }

  private void keytool(String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
    command.addAll(List.of(arguments));
    command.addAll(List.of("-keystore", file("server.p12"), "-storepass", PASSWORD));
    ChildProcess.run(new ProcessBuilder(command), "").successfulOut();
  }

  private String file(String name) {
    return directory.resolve(name).toString();
  }
}
