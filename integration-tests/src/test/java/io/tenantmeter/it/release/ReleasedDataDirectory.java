package io.tenantmeter.it.release;

import io.tenantmeter.it.support.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A data directory that a release's {@code serve} left behind, and what is known of it. */
record ReleasedDataDirectory(Path folder) {
  static final Path FORMATS = Checkout.file("integration-tests/stored-formats");
  static final String FOLDER_PREFIX = "serve-";

  static List<ReleasedDataDirectory> all() throws IOException {
    try (Stream<Path> paths = Files.walk(FORMATS, 2)) {
      return paths
          .filter(path -> path.getFileName().toString().startsWith(FOLDER_PREFIX))
          .sorted()
          .map(ReleasedDataDirectory::new)
          .toList();
    }
  }

  Path archive() {
    return folder.resolve("data.zip");
  }

  /** The events that its broker has, processed or not, apart from a forgotten cluster's. */
  Path storedInput() {
    return folder.resolve("stored.jsonl.gz");
  }

  /** The events to go on with. */
  Path laterInput() {
    return folder.resolve("later.jsonl.gz");
  }

  /** The counts of {@code /v1/status} once all of its input is processed. */
  Path counts() {
    return folder.resolve("counts.json");
  }

  /** What the release's {@code dead-letters list} printed. */
  Path deadLetters() {
    return folder.resolve("dead-letters.json");
  }

  @Override
  public String toString() {
    return FORMATS.relativize(folder).toString();
  }
}
