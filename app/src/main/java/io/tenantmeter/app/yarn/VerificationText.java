package io.tenantmeter.app.yarn;

import io.tenantmeter.app.report.Table;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a verification for people. */
final class VerificationText {
  private static final int MISSING_SHOWN = 5;
  private static final String REASONS =
      """
      Known reasons for a difference:
      - YARN rounds each container's seconds down, so its vcore-seconds run low.
        The check allows one for each container.
      - YARN bills a resized container at its last size for its whole life.
      - YARN counts a moved application under its last queue. So does this table;
        reports split it at the move.
      - YARN's clock for a container starts some milliseconds before its log line.
      - After a restart, YARN may lose what running applications had used.
      - Without --log, the collector misses short containers and estimates ends.
      """;

  private VerificationText() {}

  static String of(Verification result) {
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            "Cluster %s: %,d applications that both saw whole (%,d more lie partly outside our events).%n%n",
            Table.printable(result.cluster()),
            result.applications(),
            result.outsideSpan()));
    text.append(table("", result.rows())).append('\n');
    if (!result.agrees()) {
      text.append(table("Largest differences", result.largestDifferences())).append('\n');
    }
    if (!result.missing().isEmpty()) {
      text.append(result.missing().size())
          .append(" applications ran in our span but have no events, and are not compared: ")
          .append(result.missing().stream().limit(MISSING_SHOWN).collect(Collectors.joining(", ")))
          .append(result.missing().size() > MISSING_SHOWN ? ", ...\n\n" : "\n\n");
    }
    return text.append(REASONS)
        .append(
            result.agrees()
                ? "\nAll totals agree within "
                : "\nThe totals marked ! differ by more than ")
        .append(result.tolerancePercent())
        .append("%.\n")
        .toString();
  }

  private static String table(String title, List<Verification.Row> rows) {
    return new Table<Verification.Row>()
        .text(title, VerificationText::label)
        .number("MB-seconds\nours", row -> Table.decimal(row.memoryMbSeconds(), 0))
        .number("YARN's", row -> Table.decimal(row.yarnMemoryMbSeconds(), 0))
        .number("diff", row -> percent(row.memoryDifferencePercent()))
        .number("vcore-s\nours", row -> Table.decimal(row.vcoreSeconds(), 0))
        .number("YARN's", row -> Table.decimal(row.yarnVcoreSeconds(), 0))
        .number("diff", row -> percent(row.vcoreDifferencePercent()))
        .text(" ", row -> row.agrees() ? "" : "!")
        .write(rows);
  }

  private static String label(Verification.Row row) {
    return switch (row.scope()) {
      case CLUSTER -> "all";
      case USER -> "user " + row.name();
      case QUEUE -> "queue " + row.name();
      case APPLICATION -> row.name();
    };
  }

  private static @Nullable String percent(@Nullable Double value) {
    return value == null ? null : String.format(Locale.ROOT, "%+.2f%%", value);
  }
}
