package io.tenantmeter.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.it.support.Checkout;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked elsewhere and run with none of the JDK's development modules. */
@Tag("slow")
class ArchiveIT {
  private static final String RUNTIME_MODULES =
      "java.se,jdk.unsupported,jdk.management,jdk.crypto.ec,jdk.security.auth,jdk.security.jgss";

  @TempDir Path directory;

  @Test
  void servesItsOwnExample() throws IOException {
    Path archive;
    try (Stream<Path> files = Files.list(Checkout.file("app/target"))) {
      archive =
          files
              .filter(file -> file.toString().endsWith(".tar.gz"))
              .findFirst()
              .orElseThrow(() -> new AssertionError("No archive; -Dquick leaves it out"));
    }
    ProcessBuilder unpack =
        new ProcessBuilder("tar", "-xzf", archive.toString(), "--strip-components=1");
    ChildProcess.run(unpack.directory(directory.toFile()), "").successfulOut();

    try (ServerProcess server = ServerProcess.embedded(this::launcher, directory.resolve("data"))) {
      server.publish(directory.resolve("examples/events.jsonl"));
      JsonNode tenants = server.json("/v1/clusters/example/report").path("tenants");
      assertThat(tenants.findValuesAsText("tenantName")).containsExactly("root.adhoc", "root.etl");
      assertThat(tenants.findValues("vcoreSeconds"))
          .extracting(JsonNode::asDouble)
          .containsExactly(600.0, 2400.0);
      assertThat(server.get("/").body()).containsIgnoringCase("<html");
    }
  }

  private ProcessBuilder launcher(List<String> arguments) {
    List<String> command =
        new ArrayList<>(List.of(directory.resolve("bin/tenantmeter").toString()));
    command.addAll(arguments);
    ProcessBuilder launcher = new ProcessBuilder(command).directory(directory.toFile());
    launcher.environment().put("JAVA_HOME", System.getProperty("java.home"));
    launcher
        .environment()
        .put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 --limit-modules " + RUNTIME_MODULES);
    return launcher;
  }
}
