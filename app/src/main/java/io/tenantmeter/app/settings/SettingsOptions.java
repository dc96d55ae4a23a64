package io.tenantmeter.app.settings;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where settings come from, beside a command's own flags. */
public final class SettingsOptions {
  static final String FILE_OPTION = "--config";
  static final String SET_OPTION = "--set";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = FILE_OPTION,
      paramLabel = "FILE",
      description = "A file of NAME=VALUE settings (default: $TENANTMETER_CONFIG).")
  private @Nullable Path file;

  @Option(
      names = SET_OPTION,
      paramLabel = "NAME=VALUE",
      description = "A setting, such as a client property: kafka.*, streams.* or registry.*.")
  private Map<String, String> assignments = new LinkedHashMap<>();

  private @Nullable Settings loaded;

  /** Throws a {@code CommandFailure} for a setting that does not exist. */
  public Settings settings() {
    return loaded == null ? load(System.getenv()) : loaded;
  }

  /** Reads the file once only, since it may be a pipe. */
  Settings load(Map<String, String> environment) {
    if (loaded != null) {
      return loaded;
    }
    Settings settings = new Settings(SettingDefaults.names(command.root()));
    String fileVariable = environment.getOrDefault(Settings.FILE_VARIABLE, "");
    if (file != null || !fileVariable.isEmpty()) {
      settings.addFile(file == null ? Path.of(fileVariable) : file);
    }
    settings.addEnvironment(environment);
    assignments.forEach((name, text) -> settings.add(name, text, SET_OPTION));
    loaded = settings;
    return settings;
  }
}
