package io.tenantmeter.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
  private final Table<String> table =
      new Table<String>()
          .text("Name", name -> name)
          .number("Its\nlength", name -> name.isEmpty() ? null : "" + name.length());

  @Test
  void aLongNameGetsItsOwnLineInsteadOfBeingCut() {
    assertThat(table.write(List.of("short", "a.very.long.name", "集群", ""), 20))
        .isEqualTo(
            """
                      Its
            Name   length
            short       5
            a.very.long.name
                       16
            集群        2
                        -
            """);
  }

  @Test
  void aNameCannotDriveTheTerminal() {
    assertThat(table.write(List.of("\033[2J\n"), 80)).contains("\\u001b[2J\\u000a").hasLineCount(3);
  }
}
