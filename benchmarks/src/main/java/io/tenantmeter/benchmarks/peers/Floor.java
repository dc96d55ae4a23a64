package io.tenantmeter.benchmarks.peers;

import io.tenantmeter.schemas.EventJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The least that can be done with a file; also the entry point of a JVM that prints its count. */
public enum Floor {
  READ_LINES,
  PARSE_EVENTS;

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[1]);
    System.out.println(valueOf(args[0]) == READ_LINES ? readLines(file) : parseEvents(file));
  }

  private static long readLines(Path file) throws IOException {
    long lines = 0;
    try (BufferedReader in = Files.newBufferedReader(file)) {
      while (in.readLine() != null) {
        lines++;
      }
    }
    return lines;
  }

  /** With the product's parser, straight from bytes, and with no check of the rules. */
  private static long parseEvents(Path file) throws IOException {
    long events = 0;
    byte[] buffer = new byte[1 << 16];
    int filled = 0;
    try (InputStream in = Files.newInputStream(file)) {
      for (int read; (read = in.read(buffer, filled, buffer.length - filled)) > 0; ) {
        filled += read;
        int start = 0;
        for (int end = 0; end < filled; end++) {
          if (buffer[end] == '\n') {
            events += EventJson.parse(buffer, start, end - start).timeMs() > 0 ? 1 : 0;
            start = end + 1;
          }
        }
        filled -= start;
        System.arraycopy(buffer, start, buffer, 0, filled);
      }
    }
    return events;
  }
}
