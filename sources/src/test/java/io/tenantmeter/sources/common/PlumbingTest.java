package io.tenantmeter.sources.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlumbingTest {
  @Test
  void linesOfEveryLengthSurviveAndAHugeOneIsCut() throws IOException {
    List<String> written = new ArrayList<>(IntStream.range(0, 600).mapToObj("é"::repeat).toList());
    String text = String.join("\n", written) + "\r\n" + "x".repeat(9 << 20) + "\nlast";
    written.addAll(List.of("x".repeat(1 << 20), "last"));
    List<String> read = new ArrayList<>();
    try (Lines lines = new Lines(new ByteArrayInputStream(text.getBytes(UTF_8)))) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        read.add(line);
      }
    }

    assertThat(read).isEqualTo(written);
  }

  @Test
  void backoffDoublesToItsLimitAndStartsOver() {
    Backoff backoff = new Backoff(Duration.ofSeconds(10), Duration.ofSeconds(60));

    assertThat(Stream.generate(backoff::afterFailure).limit(5).map(Duration::toSeconds))
        .containsExactly(10L, 20L, 40L, 60L, 60L);
    backoff.reset();
    assertThat(backoff.afterFailure()).hasSeconds(10);
  }

  @Test
  void theLoopRetriesAnOutageButNotABug() {
    AtomicLong polls = new AtomicLong();
    PollLoop loop =
        new PollLoop(
            Duration.ofMillis(1),
            () -> {
              if (polls.incrementAndGet() < 4) {
                throw new IOException("away");
              }
              throw new IllegalStateException("bug");
            });

    assertThatThrownBy(loop::run).hasMessage("bug");
    assertThat(polls).hasValue(4);
  }
}
