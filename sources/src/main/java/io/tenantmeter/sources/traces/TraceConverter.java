package io.tenantmeter.sources.traces;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.sources.common.Conversion;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.common.ValidEvents;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Converts one file of some format of trace. */
abstract class TraceConverter {
  /** What the files of one conversion share. */
  record Output(Events events, ValidEvents out, Notes notes) {}

  final Events events;
  final ValidEvents out;
  final Notes notes;

  TraceConverter(Output output) {
    events = output.events();
    out = output.out();
    notes = output.notes();
  }

  /** Converts the file, and says what it held. */
  abstract String read(String name) throws IOException;

  /** The failure for a file that gave no event, with the reasons why not. */
  final IOException unusable(String message) {
    return new IOException(
        message + notes.all().stream().map(note -> " " + note + ".").collect(Collectors.joining()));
  }

  /** Converts files one after another, each with a converter of its own. */
  static Conversion convert(
      List<String> files, String cluster, EventSink sink, Function<Output, TraceConverter> format)
      throws IOException {
    Notes notes = new Notes();
    ValidEvents out = new ValidEvents(sink, notes);
    Output output = new Output(new Events(cluster), out, notes);
    List<String> read = new ArrayList<>();
    for (String name : files) {
      try {
        read.add(InputFiles.describe(name) + ": " + format.apply(output).read(name));
      } catch (UncheckedIOException e) {
        throw requireNonNull(e.getCause());
      } catch (EOFException e) {
        throw new IOException(InputFiles.describe(name) + " is cut short", e);
      }
    }
    return new Conversion(read, out.count(), notes.all());
  }
}
