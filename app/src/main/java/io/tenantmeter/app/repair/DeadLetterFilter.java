package io.tenantmeter.app.repair;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.app.settings.Periods;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.topology.DeadLetterHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which dead letters a command is about. A letter must meet every option that is given. */
final class DeadLetterFilter {
  @Option(
      names = "--cause",
      split = ",",
      paramLabel = "CAUSE",
      description = "Only these causes: ${COMPLETION-CANDIDATES}.")
  private List<Refusal> causes = new ArrayList<>();

  @Option(
      names = "--match",
      paramLabel = "TEXT",
      description = "Only where the message has this text.")
  private String text = "";

  @Option(
      names = "--last",
      paramLabel = "PERIOD",
      converter = Periods.class,
      description = "Only those refused this recently, such as 2h or 7d.")
  private @Nullable Duration period;

  @Option(
      names = "--id",
      split = ",",
      paramLabel = "ID",
      description = "Only these, as `list` names them.")
  private Set<String> ids = new HashSet<>();

  Predicate<DeadLetter> predicate() {
    for (String id : ids) {
      if (!id.matches("\\d+:\\d+")) {
        throw new CommandFailure("--id takes PARTITION:OFFSET, as `dead-letters list` shows it");
      }
    }
    Instant since = period == null ? Instant.MIN : Instant.now().minus(period);
    List<String> names = causes.stream().map(Refusal::name).collect(Collectors.toList());
    String wanted = text.toLowerCase(Locale.ROOT);
    return letter ->
        (names.isEmpty() || names.contains(letter.header(DeadLetterHeaders.CAUSE)))
            && (ids.isEmpty() || ids.contains(letter.id()))
            && !letter.time().isBefore(since)
            && Objects.toString(letter.header(DeadLetterHeaders.MESSAGE), "")
                .toLowerCase(Locale.ROOT)
                .contains(wanted);
  }
}
