package io.tenantmeter.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoDataTest {
  @ParameterizedTest
  @ValueSource(strings = {"2026-01-01T00:00:00Z", "2026-12-25T11:47:00Z", "2030-01-01T00:00:00Z"})
  void theRecordedRunIsNeverInTheFuture(Instant now) throws IOException {
    assertThat(RecordedRun.events(now))
        .hasSize(216)
        .allMatch(event -> event.timeMs() <= now.toEpochMilli())
        .allMatch(event -> event.cluster().equals(RecordedRun.CLUSTER));
  }

  @Test
  void aBusyPortGivesWayToAFreeOne() throws IOException {
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(DemoServer.orFree(busy.getLocalPort())).isZero();
    }
  }
}
