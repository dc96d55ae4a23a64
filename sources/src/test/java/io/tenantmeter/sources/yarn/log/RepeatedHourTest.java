package io.tenantmeter.sources.yarn.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.sources.yarn.log.LogText.Converted;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatedHourTest {
  /** An hour before Berlin's clocks first read 02:00, two before they read it again. */
  private static final ZonedDateTime START =
      ZonedDateTime.parse("2025-10-26T01:00+02:00[Europe/Berlin]");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {7, 20, 45, 60, 70, 130, 240})
  void everyLineKeepsItsInstantHoweverTheLogWasRolled(int minutesInFile) throws IOException {
    List<Path> files = new ArrayList<>();
    for (int first = 0; first < 240; first += minutesInFile) {
      LogText log = new LogText(START);
      for (int minute = first; minute < Math.min(240, first + minutesInFile); minute++) {
        log.at(
                60 * minute,
                LogText.allocated("container_1_1_1_" + (minute + 1), LogText.GB, "root.a"))
            .at(60 * minute + 59, "Something else");
      }
      files.add(log.write(folder.resolve("rm.log." + first)));
    }
    Collections.shuffle(files, new Random(3));
    Converted converted = Converted.of(START.getZone(), files.toArray(Path[]::new));

    assertThat(converted.sent().lives(START.toInstant().toEpochMilli()))
        .isEqualTo(
            IntStream.range(0, 240)
                .mapToObj(m -> 60 * m + " c" + (m + 1) + " root.a ann 1024")
                .toList());
    assertThat(converted.result().notes()).isEmpty();
  }

  @Test
  void aLoneFileInsideTheHourIsFlagged() throws IOException {
    LogText log = new LogText(START).at(4000, LogText.allocated("C1", LogText.GB, "root.a"));

    assertThat(log.convert(folder).notes()).contains("may be an hour off");
  }
}
