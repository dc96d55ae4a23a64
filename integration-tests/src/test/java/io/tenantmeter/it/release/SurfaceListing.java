package io.tenantmeter.it.release;

import io.tenantmeter.it.support.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Things that users rely on, each with what holds of it. In a file, the latter are indented. */
final class SurfaceListing {
  static final Path FOLDER = Checkout.file("integration-tests/public-surface");
  private static final String INDENT = "  ";

  private final SortedMap<String, SortedSet<String>> traitsByItem = new TreeMap<>();

  static SurfaceListing read(Path file) throws IOException {
    SurfaceListing listing = new SurfaceListing();
    String item = "";
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith(INDENT)) {
        listing.add(item, line.substring(INDENT.length()));
      } else {
        item = line;
        listing.add(item);
      }
    }
    return listing;
  }

  void add(String item, String... traits) {
    Collections.addAll(traitsByItem.computeIfAbsent(item, unused -> new TreeSet<>()), traits);
  }

  Set<String> items() {
    return traitsByItem.keySet();
  }

  /** One line for each thing here that the other lacks. */
  List<String> missingFrom(SurfaceListing other) {
    List<String> missing = new ArrayList<>();
    traitsByItem.forEach(
        (item, traits) -> {
          Set<String> kept = other.traitsByItem.get(item);
          if (kept == null) {
            missing.add(item);
          } else {
            traits.stream()
                .filter(trait -> !kept.contains(trait) && !isRefined(trait, kept))
                .forEach(trait -> missing.add(item + ": " + trait));
          }
        });
    return missing;
  }

  void write(Path file) throws IOException {
    List<String> lines = new ArrayList<>();
    traitsByItem.forEach(
        (item, traits) -> {
          lines.add(item);
          traits.stream()
              .filter(trait -> !isRefined(trait, traits))
              .forEach(trait -> lines.add(INDENT + trait));
        });
    Files.write(file, lines, StandardOpenOption.CREATE_NEW);
  }

  /** {@code a: b} says all that {@code a} does, as when a field that was null has a type. */
  private static boolean isRefined(String trait, Set<String> traits) {
    String prefix = trait + ": ";
    return traits.stream().anyMatch(other -> other.startsWith(prefix));
  }
}
