package io.tenantmeter.app.settings;

import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Fills each {@link Setting} option that a command line leaves out. */
public final class SettingDefaults implements CommandLine.IDefaultValueProvider {
  private final Set<String> names;
  private final Map<String, String> environment;
  private final IdentityHashMap<ArgSpec, String> origins = new IdentityHashMap<>();

  public SettingDefaults(CommandSpec root, Map<String, String> environment) {
    names = names(root);
    this.environment = environment;
  }

  @Override
  public @Nullable String defaultValue(ArgSpec argument) throws Exception {
    if (!(argument instanceof OptionSpec option) || !isSetting(option) || wantsHelp(option)) {
      return null;
    }
    Settings.Value value = settingsOf(option).get(name(option));
    if (value == null) {
      return null;
    }
    origins.put(option, value.origin());
    return value.text();
  }

  /** Where an option's value came from, if not from its flag. */
  public @Nullable String origin(ArgSpec argument) {
    return origins.get(argument);
  }

  /** The settings of a command and of all below it: one file serves every command. */
  private static Set<String> names(CommandSpec command) {
    Set<String> names = new TreeSet<>();
    command.options().stream().filter(SettingDefaults::isSetting).forEach(o -> names.add(name(o)));
    command.subcommands().values().forEach(sub -> names.addAll(names(sub.getCommandSpec())));
    return names;
  }

  private Settings settingsOf(OptionSpec option) throws Exception {
    OptionSpec file = option.command().findOption(SettingsOptions.FILE_OPTION);
    return file.scope().<SettingsOptions>get().load(names, environment);
  }

  private static boolean wantsHelp(OptionSpec option) {
    return option.command().options().stream()
        .anyMatch(other -> other.usageHelp() && Boolean.TRUE.equals(other.getValue()));
  }

  private static boolean isSetting(OptionSpec option) {
    return option.userObject() instanceof Field field && field.isAnnotationPresent(Setting.class);
  }

  private static String name(OptionSpec option) {
    return option.longestName().substring("--".length());
  }
}
