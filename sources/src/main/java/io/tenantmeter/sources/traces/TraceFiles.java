package io.tenantmeter.sources.traces;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.sources.common.Conversion;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.common.ValidEvents;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Converts traces one file after another. */
final class TraceFiles {
  /** Converts one file, and says what it held. */
  @FunctionalInterface
  interface Reader {
    String read(String name, ValidEvents out, Notes notes) throws IOException;
  }

  private TraceFiles() {}

  /** The failure for a file that gave no event, with the reasons why not. */
  static IOException unusable(String message, Notes notes) {
    return new IOException(
        message + notes.all().stream().map(note -> " " + note + ".").collect(Collectors.joining()));
  }

  static Conversion convert(List<String> files, EventSink sink, Reader reader) throws IOException {
    Notes notes = new Notes();
    ValidEvents out = new ValidEvents(sink, notes);
    List<String> read = new ArrayList<>();
    for (String name : files) {
      try {
        read.add(InputFiles.describe(name) + ": " + reader.read(name, out, notes));
      } catch (UncheckedIOException e) {
        throw requireNonNull(e.getCause());
      } catch (EOFException e) {
        throw new IOException(InputFiles.describe(name) + " is cut short", e);
      }
    }
    return new Conversion(read, out.count(), notes.all());
  }
}
