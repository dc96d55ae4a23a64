package io.tenantmeter.it.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.tenantmeter.it.support.Checkout;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.Product;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The commands as people run them, on a recorded cluster. */
class YarnCommandsIT {
  private static final Path RUN = Checkout.file("sources/src/test/resources/recordings/fair-3.5");

  private static ChildProcess.Result converted;

  @BeforeAll
  static void convert() {
    converted = Product.run("convert", "yarn-log", RUN.resolve("rm.log.gz").toString());
  }

  @Test
  void aLogGivesAFirstReport() {
    assertThat(converted.err()).contains("920 lines", "skipped");
    assertThat(Product.runWithInput(converted.successfulOut(), "report", "-").successfulOut())
        .contains("root.analytics.adhoc", "root.etl");
  }

  @Test
  void anotherKindOfFileIsOneLineOfError() {
    ChildProcess.Result result = Product.runWithInput("hello\n", "convert", "yarn-log", "-");

    assertThat(result.exitCode()).isNotZero();
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("standard input has no usable line").hasLineCount(1);
  }

  @Test
  void verifyPassesOnYarnsTotalsAndFailsPastTheTolerance() throws IOException {
    String apps = Files.readString(RUN.resolve("apps-final.json"));
    assertThat(verify(apps).successfulOut())
        .contains(
            "8 applications", "1,179,974", "user alice", "queue root.etl", "All totals agree");

    ChildProcess.Result differing = verify(apps.replace("197321", "190000"));
    assertThat(differing.exitCode()).isEqualTo(1);
    assertThat(differing.out())
        .containsPattern("user bob .*!")
        .doesNotContainPattern("user alice .*!")
        .contains("_0002");
  }

  private static ChildProcess.Result verify(String apps) throws IOException {
    HttpServer rm =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    rm.createContext(
        "/ws/v1/cluster/apps",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(apps.getBytes(UTF_8));
          }
        });
    rm.start();
    try {
      return Product.runWithInput(
          converted.out(), "verify", "-", "--url", "127.0.0.1:" + rm.getAddress().getPort());
    } finally {
      rm.stop(0);
    }
  }
}
