package io.tenantmeter.app.settings;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where settings come from, beside a command's own flags. */
public final class SettingsOptions {
  static final String FILE_OPTION = "--config";
  static final String SET_OPTION = "--set";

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

  /** As {@link SettingDefaults} loaded them; without it, client properties alone are known. */
  public Settings settings() {
    return loaded == null ? load(Set.of(), Map.of()) : loaded;
  }

  /** Reads the file once only, since it may be a pipe. */
  Settings load(Set<String> options, Map<String, String> environment) {
    if (loaded != null) {
      return loaded;
    }
    Settings settings = new Settings(options);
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
