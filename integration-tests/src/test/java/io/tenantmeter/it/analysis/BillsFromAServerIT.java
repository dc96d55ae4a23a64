package io.tenantmeter.it.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.app.Main;
import io.tenantmeter.it.support.Product;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.server.api.Json;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Case;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A recorded Hadoop run gives the same bill, findings and applications from a server as from its
 * file.
 */
@Tag("slow")
class BillsFromAServerIT {
  @Test
  void aServerWithNoRatesOfItsOwnAgreesWithTheFile(@TempDir Path directory) throws IOException {
    Path events = Case.recordedRun().writeEvents(directory);
    String rates =
        Files.writeString(
                directory.resolve("rates.yaml"),
                "currency: EUR\nrates: {vcoreHour: 36, memoryGbHour: 3686.4}\nidle: shared")
            .toString();
    try (ServerProcess server = ServerProcess.embedded(directory.resolve("data"))) {
      server.publish(events);
      String remote = "--server=" + server.url();

      JsonNode bill = json("chargeback", remote, "--rates", rates);
      assertThat(bill).isEqualTo(json("chargeback", events.toString(), "--rates", rates));
      // At these prices, 1,000 MB-seconds cost 1; the run held 1,179,616.
      assertThat(bill.findValues("memoryCost").stream().mapToDouble(JsonNode::asDouble).sum())
          .isCloseTo(1179.616, within(0.05));

      assertThat(json("advise", remote)).isEqualTo(json("advise", events.toString()));
      JsonNode applications = json("applications", remote, "--tenant=root", "--rollup");
      Agreement.assertAgrees(
          "applications",
          json("applications", events.toString(), "--tenant=root", "--rollup"),
          applications);
      assertThat(
              applications.findValues("memoryMbSeconds").stream()
                  .mapToDouble(JsonNode::asDouble)
                  .sum())
          .isCloseTo(1_179_616, within(1.0));

      assertThat(Product.run("chargeback", remote).err()).contains("has no rates", "--rates FILE");
    }
  }

  private static JsonNode json(String... arguments) throws IOException {
    StringWriter out = new StringWriter();
    String[] all =
        Stream.concat(Stream.of(arguments), Stream.of("--format=json")).toArray(String[]::new);
    assertThat(Main.commandLine(Map.of()).setOut(new PrintWriter(out)).execute(all)).isZero();
    return Json.MAPPER.readTree(out.toString());
  }
}
