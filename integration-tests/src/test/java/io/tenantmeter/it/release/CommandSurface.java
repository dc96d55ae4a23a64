package io.tenantmeter.it.release;

import io.tenantmeter.app.Main;
import io.tenantmeter.it.support.Product;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Every command, with its flags and arguments. */
final class CommandSurface {
  static final String FILE = "commands.txt";

  private CommandSurface() {}

  static SurfaceListing list() {
    SurfaceListing listing = new SurfaceListing();
    add(listing, "tenantmeter", Main.commandLine(Map.of()).getCommandSpec());
    addConvertKinds(listing);
    return listing;
  }

  /** The parser takes any word here, so each kind must fare otherwise than an unknown one. */
  private static void addConvertKinds(SurfaceListing listing) {
    String unknownKind = "no-such-kind";
    String refusal = Product.run("convert", unknownKind, "-").err();
    for (String kind : List.of("yarn-log", "rumen", "swf")) {
      if (!Product.run("convert", kind, "-").err().equals(refusal.replace(unknownKind, kind))) {
        listing.add("tenantmeter convert", "argument 0 accepts " + kind);
      }
    }
  }

  private static void add(SurfaceListing listing, String name, CommandSpec command) {
    listing.add(name);
    for (OptionSpec option : command.options()) {
      for (String flag : option.names()) {
        addArgument(listing, name, flag, option);
      }
    }
    command
        .positionalParameters()
        .forEach(each -> addArgument(listing, name, "argument " + each.index(), each));
    command
        .subcommands()
        .forEach((word, sub) -> add(listing, name + " " + word, sub.getCommandSpec()));
  }

  private static void addArgument(
      SurfaceListing listing, String command, String name, ArgSpec argument) {
    String use = name + " takes " + argument.arity();
    // A required one may become optional, but not the reverse.
    listing.add(command, argument.required() ? use : use + ": optional");
    if (argument.isMultiValue()) {
      listing.add(command, name + " repeats");
    }
    for (Class<?> type : argument.auxiliaryTypes()) {
      if (type.isEnum()) {
        for (Object choice : type.getEnumConstants()) {
          listing.add(command, name + " accepts " + choice.toString().toLowerCase(Locale.ROOT));
        }
      }
    }
  }
}
