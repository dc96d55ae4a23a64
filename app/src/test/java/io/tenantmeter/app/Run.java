package io.tenantmeter.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** A command, run in this process. */
public record Run(int exitCode, String out, String err) {
  public static Run of(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Main.commandLine(Map.of())
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments);
    return new Run(exitCode, out.toString(), err.toString());
  }

  public String success() {
    assertThat(exitCode).as(err).isZero();
    return out;
  }

  public String failure() {
    assertThat(exitCode).as(out).isNotZero();
    assertThat(out).isEmpty();
    assertThat(err).doesNotContain("\tat ");
    return err;
  }
}
