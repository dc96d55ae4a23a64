package io.tenantmeter.app.report;

import io.tenantmeter.analysis.text.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns for a terminal. A name in the first column that would make the table too wide
 * gets a line of its own, so that no name is cut.
 */
public final class Table<T> {
  /** What stands for an unknown value. */
  public static final String UNKNOWN = "-";

  private static final int DEFAULT_WIDTH = 80;
  private static final String GAP = "  ";
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

  private record Column<T>(String header, boolean alignRight, Cell<T, String> cell) {}

  private final List<Column<T>> columns = new ArrayList<>();

  /** Adds a column aligned left. A header may have several lines. */
  public Table<T> text(String header, Cell<T, String> cell) {
    columns.add(new Column<>(header, false, cell));
    return this;
  }

  /** Adds a column aligned right. */
  public Table<T> number(String header, Cell<T, String> cell) {
    columns.add(new Column<>(header, true, cell));
    return this;
  }

  /** The lines of the table, for a terminal as wide as {@code COLUMNS} says, or 80. */
  public String write(List<T> rows) {
    String stated = Objects.toString(System.getenv("COLUMNS"), "");
    return write(rows, stated.matches("\\d{2,4}") ? Integer.parseInt(stated) : DEFAULT_WIDTH);
  }

  String write(List<T> rows, int terminalWidth) {
    List<List<String>> lines = headerLines();
    for (T row : rows) {
      lines.add(
          columns.stream()
              .map(column -> printable(Objects.toString(column.cell.of(row), UNKNOWN)))
              .toList());
    }
    int[] widths = new int[columns.size()];
    for (int i = 1; i < widths.length; i++) {
      widths[i] = widest(lines, i, Integer.MAX_VALUE);
    }
    int room = terminalWidth - Arrays.stream(widths).sum() - GAP.length() * (widths.length - 1);
    widths[0] = widest(lines, 0, Math.max(room, columns.get(0).header.length()));
    return lines.stream().map(line -> align(line, widths)).collect(Collectors.joining());
  }

  /** A number with grouped thousands and a fixed count of decimals. */
  public static String decimal(@Nullable Double value, int decimals) {
    return value == null ? UNKNOWN : String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  /** Text with its control characters spelt out, so that a name cannot drive the terminal. */
  public static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            found -> Matcher.quoteReplacement("\\u%04x".formatted((int) found.group().charAt(0))));
  }

  private List<List<String>> headerLines() {
    List<List<String>> headers =
        columns.stream().map(column -> column.header.lines().toList()).toList();
    List<List<String>> lines = new ArrayList<>();
    for (int left = headers.stream().mapToInt(List::size).max().orElse(0); left > 0; left--) {
      int fromEnd = left;
      lines.add(
          headers.stream()
              .map(header -> header.size() < fromEnd ? "" : header.get(header.size() - fromEnd))
              .toList());
    }
    return lines;
  }

  private static int widest(List<List<String>> lines, int column, int limit) {
    return lines.stream()
        .mapToInt(line -> width(line.get(column)))
        .filter(width -> width <= limit)
        .max()
        .orElse(0);
  }

  private String align(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String cell = cells.get(i);
      if (width(cell) > widths[i]) {
        line.append(cell).append('\n');
        cell = "";
      }
      String padding = " ".repeat(widths[i] - width(cell));
      line.append(columns.get(i).alignRight ? padding + cell : cell + padding).append(GAP);
    }
    return line.toString().stripTrailing() + "\n";
  }

  private static int width(String text) {
    return text.codePoints().map(Table::width).sum();
  }

  private static int width(int codePoint) {
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return switch (Character.UnicodeScript.of(codePoint)) {
      case HAN, HANGUL, HIRAGANA, KATAKANA -> 2;
      default -> 1;
    };
  }
}
