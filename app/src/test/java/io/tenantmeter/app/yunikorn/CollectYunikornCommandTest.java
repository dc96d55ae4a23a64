package io.tenantmeter.app.yunikorn;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.app.Main;
import io.tenantmeter.testkit.yunikorn.FakeYunikorn;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectYunikornCommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--kubernetes | needs either --kubeconfig",
        "--kubeconfig=absent | need --kubernetes",
        "--kubernetes --kubeconfig=absent | absent",
        "--interval=5m | at most 30s",
        "--cluster= | cluster is empty",
        "--partition=gpu | no partition 'gpu'"
      })
  void aMistakeIsOneLine(String arguments, String cause) throws IOException {
    try (FakeYunikorn scheduler = new FakeYunikorn(Instant.now(), 10)) {
      StringWriter err = new StringWriter();
      // With no events to send, the server is never called.
      String line =
          "collect yunikorn --once --url=%1$s --server=%1$s %2$s"
              .formatted(scheduler.url(), arguments);
      int exitCode =
          Main.commandLine(Map.of()).setErr(new PrintWriter(err)).execute(line.split(" "));
      assertThat(exitCode).isOne();
      assertThat(err.toString()).hasLineCount(1).contains(cause);
    }
  }
}
