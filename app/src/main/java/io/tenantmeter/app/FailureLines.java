package io.tenantmeter.app;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.report.BadQueryException;
import io.tenantmeter.accounting.report.UnavailableException;
import io.tenantmeter.accounting.report.UnknownClusterException;
import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.app.settings.SettingDefaults;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.RegistryUnavailableException;
import io.tenantmeter.topology.PipelineException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what a user can cause into one line. Only a fault of the program shows a stack trace. */
final class FailureLines
    implements CommandLine.IExecutionExceptionHandler, CommandLine.IParameterExceptionHandler {
  private final SettingDefaults settings;

  FailureLines(SettingDefaults settings) {
    this.settings = settings;
  }

  @Override
  public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    String line = line(failure);
    if (line == null) {
      throw failure;
    }
    print(command, line);
    return CommandLine.ExitCode.SOFTWARE;
  }

  @Override
  public int handleParseException(ParameterException failure, String[] arguments) {
    CommandLine command = failure.getCommandLine();
    if (failure.getCause() instanceof CommandFailure cause) {
      print(command, "" + cause.getMessage());
      return CommandLine.ExitCode.USAGE;
    }
    String origin = failure.getArgSpec() == null ? null : settings.origin(failure.getArgSpec());
    print(command, message(failure) + (origin == null ? "" : " (set in " + origin + ")"));
    if (!UnmatchedArgumentException.printSuggestions(failure, command.getErr())) {
      command.getErr().printf("See `%s --help`.%n", command.getCommandSpec().qualifiedName());
    }
    return CommandLine.ExitCode.USAGE;
  }

  /** The value of a misspelt option may be a password, so only the name is shown. */
  private static String message(ParameterException failure) {
    if (failure instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
      return "Unknown option: '" + unmatched.getUnmatched().get(0).replaceAll("=.*", "") + "'";
    }
    return "" + failure.getMessage();
  }

  private static @Nullable String line(Throwable failure) {
    if (failure instanceof UncheckedIOException unchecked) {
      return line(requireNonNull(unchecked.getCause()));
    } else if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file or directory";
    } else if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    } else if (failure instanceof KafkaException) {
      return CommandFailure.rootMessage(failure);
    }
    boolean expected =
        failure instanceof CommandFailure
            || failure instanceof IOException
            || failure instanceof InvalidPathException
            || failure instanceof BadQueryException
            || failure instanceof UnknownClusterException
            || failure instanceof UnavailableException
            || failure instanceof PipelineException
            || failure instanceof InvalidEventException
            || failure instanceof RegistryUnavailableException;
    return expected ? Objects.requireNonNullElse(failure.getMessage(), failure.toString()) : null;
  }

  static void print(CommandLine command, String line) {
    command.getErr().println("tenantmeter: " + line);
    command.getErr().flush();
  }
}
