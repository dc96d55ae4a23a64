package io.tenantmeter.app.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenantmeter.accounting.report.BadQueryException;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Selection;
import io.tenantmeter.server.api.Parameters;
import io.tenantmeter.server.api.QueryParameters;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class QueryOptionsTest {
  /** Already the 31st in Berlin, two days after its clocks went forward. */
  private static final Instant NOW = Instant.parse("2026-03-30T22:30:20Z");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --from 2026-03-02T10:00:00+01:00 --to 1772449200000 | 2026-03-02T09:00:00Z | 2026-03-02T11:00:00Z
      --from 2026-03-02 --to 2026-03-02t10:00z            | 2026-03-01T23:00:00Z | 2026-03-02T10:00:00Z
      --from 2026-03-02T10:00 --to now                    | 2026-03-02T09:00:00Z | 2026-03-30T22:30:20Z
      --from 2026-03-02T10:00:00.5-0530                   | 2026-03-02T15:30:00.5Z |
      --from 0                                            | 1970-01-01T00:00:00Z |
      --month 2026-03                                     | 2026-02-28T23:00:00Z | 2026-03-31T22:00:00Z
      --day 2026-03-29                                    | 2026-03-28T23:00:00Z | 2026-03-29T22:00:00Z
      today                                               | 2026-03-30T22:00:00Z | 2026-03-31T22:00:00Z
      --day=Today                                         | 2026-03-30T22:00:00Z | 2026-03-31T22:00:00Z
      --yesterday                                         | 2026-03-29T22:00:00Z | 2026-03-30T22:00:00Z
      --from yesterday --to=today                         | 2026-03-29T22:00:00Z | 2026-03-30T22:00:00Z
      --last 7d                                           | 2026-03-23T23:31:00Z | 2026-03-30T22:31:00Z
      --last 90m                                          | 2026-03-30T21:01:00Z | 2026-03-30T22:31:00Z
      """)
  void rangesFollowTheZonesCalendar(String flags, Instant from, Instant to) {
    Selection selection = query(flags + " --time-zone europe/berlin").selection();
    assertThat(selection.from()).isEqualTo(from);
    assertThat(selection.to()).isEqualTo(to);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --from 01/02/2026                                 | --from must be a time such as
      --to 2026-02-30                                   | --to must be
      --from 1772445600                                 | looks like seconds
      --from 1772445600000000                           | before the year 10000
      --month 2026-13                                   | --month must be
      --last 7                                          | --last must be
      --last 3M                                         | minutes or months
      --day 2026-03-02T10:00                            | --day must be
      --month 2026-03 --from 2026-03-02                 | --month cannot be combined with --from
      today yesterday                                   | more than once
      --start-hour-of-day 24                            | --start-hour-of-day must be
      --days-of-week 0                                  | --days-of-week must be
      --from 2026-10-25T02:30 --time-zone Europe/Berlin | repeats 2026-10-25T02:30
      --from 2026-03-29T02:30 --time-zone Europe/Berlin | skips 2026-03-29T02:30
      """)
  void aMistakeNamesItsFlag(String flags, String message) {
    assertThatThrownBy(() -> query(flags))
        .isInstanceOf(BadQueryException.class)
        .hasMessageContaining(message);
  }

  @Test
  void daysMayBeNumbersNamesOrRanges() {
    assertThat(query("--days-of-week sat-1 --days-of-week Wednesday,3").selection().daysOfWeek())
        .containsExactlyInAnyOrder(
            DayOfWeek.SATURDAY, DayOfWeek.SUNDAY, DayOfWeek.MONDAY, DayOfWeek.WEDNESDAY);
  }

  @Test
  void noFlagsSelectEverything() {
    assertThat(new QueryOptions().query()).isEqualTo(Query.ALL);
  }

  @Test
  void aPlusSignThatAUrlTurnedIntoASpaceStillReads() {
    Parameters parameters =
        new Parameters(
            Map.of("from", List.of("2026-03-02 10:00:00 01:00"), "timeZone", List.of(" 05:30")));
    Selection selection = QueryParameters.parse(parameters, NOW).selection();
    assertThat(selection.from()).isEqualTo("2026-03-02T09:00:00Z");
    assertThat(selection.timeZone()).isEqualTo(ZoneOffset.of("+05:30"));
  }

  private static Query query(String flags) {
    return CommandLine.populateCommand(new QueryOptions(), flags.split(" ", -1)).query(NOW);
  }
}
