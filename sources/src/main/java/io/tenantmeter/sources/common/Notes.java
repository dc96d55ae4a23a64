package io.tenantmeter.sources.common;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Counts what a source could not use or had to assume, by kind, with one example of each. */
public final class Notes {
  private static final int MAX_EXAMPLE_CHARS = 200;

  /** One kind of note, how often it came, and the first case. */
  public record Note(String kind, long count, String example) {
    @Override
    public String toString() {
      return count == 1
          ? kind + " (" + example + ")"
          : String.format(Locale.ROOT, "%s (%,d times, first: %s)", kind, count, example);
    }
  }

  private final Map<String, Note> notes = new LinkedHashMap<>();
  private final Consumer<Note> onFirstOfKind;

  public Notes() {
    this(note -> {});
  }

  /** For a source that never ends, and so cannot wait to report. */
  public Notes(Consumer<Note> onFirstOfKind) {
    this.onFirstOfKind = onFirstOfKind;
  }

  /** The kind must be a constant text: what varies belongs in the example. */
  public synchronized void add(String kind, String example) {
    Note earlier = notes.get(kind);
    if (earlier != null) {
      notes.put(kind, new Note(kind, earlier.count() + 1, earlier.example()));
      return;
    }
    String cut = example.substring(0, Math.min(example.length(), MAX_EXAMPLE_CHARS));
    Note first = new Note(kind, 1, cut.replaceAll("\\p{Cntrl}", " "));
    notes.put(kind, first);
    onFirstOfKind.accept(first);
  }

  public synchronized List<Note> all() {
    return List.copyOf(notes.values());
  }
}
