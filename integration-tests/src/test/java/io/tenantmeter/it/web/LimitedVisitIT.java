package io.tenantmeter.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.it.support.Product;
import io.tenantmeter.it.support.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page for a team that may see only two queues. */
@Tag("slow")
class LimitedVisitIT {
  private static final String CREDENTIALS =
      """
      version: 1
      credentials:
        - token: admin
        - {user: team, password: secret, queues: [over, within]}
      """;

  @Test
  void everyViewShowsTheTeamsOwnQueuesAndNoOthers(@TempDir Path directory) throws IOException {
    String file = Files.writeString(directory.resolve("auth.yaml"), CREDENTIALS).toString();
    try (ServerProcess server =
            ServerProcess.embedded(directory.resolve("data"), "--auth-file", file);
        Browser browser = new Browser(directory.resolve("profile"))) {
      String events = Clusters.odd(directory).toString();
      Product.run("publish", events, "--wait", "--server", server.url(), "--server-token", "admin")
          .successfulOut();
      String page =
          server.url().replace("://", "://team:secret@")
              + "/?vcoreHour=1&memoryGbHour=1&currency=EUR&view=";

      for (String view :
          List.of("tenants", "queues", "findings", "chargeback", "health", "overview")) {
        browser.open(page + view);
        assertThat(browser.text("main"))
            .as(view)
            .contains("root.within")
            .doesNotContain("onerror", "unmeasured");
      }
      browser.type(".chart", Keys.HOME);
      assertThat(browser.text(".tooltip"))
          .containsPattern("Allocated\\s+7 GB")
          .containsPattern("Capacity\\s+unknown");
      assertThat(browser.errors()).isEmpty();
    }
  }
}
