package io.tenantmeter.sources.yarn.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.sources.common.Notes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFollowerTest {
  @TempDir Path folder;
  private Path log;
  private LogFollower follower;

  @BeforeEach
  void start() throws IOException {
    log = folder.resolve("rm.log");
    append(1);
    follower = new LogFollower(log, ZoneOffset.UTC, null, new Notes());
    assertThat(readNew()).containsExactly("1");
  }

  @AfterEach
  void stop() throws IOException {
    follower.close();
  }

  @Test
  void waitsForTheEndOfALine() throws IOException {
    Files.writeString(log, new LogText().at(2, "2").toString().strip(), StandardOpenOption.APPEND);
    assertThat(readNew()).isEmpty();

    Files.writeString(log, "2\n", StandardOpenOption.APPEND);
    assertThat(readNew()).containsExactly("22");
  }

  @Test
  void followsSeveralRenamesBetweenTwoPolls() throws IOException {
    append(2);
    Files.move(log, folder.resolve("rm.log.2"));
    append(3);
    Files.move(log, folder.resolve("rm.log.1"));
    append(4);

    assertThat(readNew()).containsExactly("2", "3", "4");
    assertThat(readNew()).isEmpty();
  }

  @Test
  void followsACopyAndTruncationEvenIfTheFileGrewBack() throws IOException {
    append(2);
    Files.copy(log, folder.resolve("rm.log-20260302"));
    Files.write(log, new byte[0]);
    append(3);
    append(4);

    assertThat(readNew()).containsExactly("2", "3", "4");
  }

  @Test
  void aRestartReadsWhatWasRolledMeanwhileAndPassesOverDamage() throws IOException {
    follower.close();
    append(2);
    Files.move(log, folder.resolve("rm.log.1"));
    Files.writeString(folder.resolve("rm.log.2.gz"), "not gzip");
    new LogText()
        .at(0, "old")
        .write(folder.resolve("rm.log.3"))
        .toFile()
        .setLastModified(1_000_000);
    append(3);
    follower = new LogFollower(log, ZoneOffset.UTC, follower.caughtUpAtMs(), new Notes());

    assertThat(readNew()).containsExactly("1", "2", "3");
  }

  private void append(int number) throws IOException {
    Files.writeString(
        log,
        new LogText().at(number, "" + number).toString(),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  private List<String> readNew() throws IOException {
    List<String> messages = new ArrayList<>();
    follower.readNew(line -> messages.add(line.text().substring(line.messageAt())));
    return messages;
  }
}
