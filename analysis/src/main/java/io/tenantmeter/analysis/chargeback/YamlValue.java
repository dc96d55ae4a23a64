package io.tenantmeter.analysis.chargeback;

import io.tenantmeter.analysis.CommandFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value in a YAML file, kept as it was typed so that a price never passes through a double, and
 * with its line for error messages.
 */
record YamlValue(String file, String key, Node node) {
  CommandFailure problem(String message) {
    return new CommandFailure(file + ":" + (node.getStartMark().getLine() + 1) + ": " + message);
  }

  boolean isEmpty() {
    return node.getTag().equals(Tag.NULL);
  }

  String text() {
    if (isEmpty()) {
      throw problem(key + " has no value");
    }
    if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
      return scalar.getValue().strip();
    }
    throw problem(key + " must be a single value");
  }

  /** A lone value counts as a list of one. */
  List<YamlValue> items() {
    if (node instanceof SequenceNode sequence) {
      return sequence.getValue().stream().map(item -> new YamlValue(file, key, item)).toList();
    }
    return isEmpty() ? List.of() : List.of(this);
  }

  /** The entries of a mapping, by {@link #plain} key. */
  Map<String, YamlValue> entries() {
    if (!(node instanceof MappingNode mapping)) {
      throw problem(key + " must hold lines of the form 'name: value'");
    }
    Map<String, YamlValue> entries = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      YamlValue name = new YamlValue(file, "a name in " + key, tuple.getKeyNode());
      YamlValue value = new YamlValue(file, name.text(), tuple.getValueNode());
      if (entries.put(plain(name.text()), value) != null) {
        throw name.problem(name.text() + " is given twice");
      }
    }
    return entries;
  }

  /** A mapping that may hold only these keys. */
  Fields fields(String... known) {
    Map<String, YamlValue> entries = entries();
    List<String> allowed = Stream.of(known).map(YamlValue::plain).toList();
    entries.forEach(
        (name, value) -> {
          if (!allowed.contains(name)) {
            throw value.problem(
                "unknown setting '" + value.key + "'; expected " + String.join(", ", known));
          }
        });
    return new Fields(this, entries);
  }

  /** A setting's name without what people vary: case, separators, and "center" or "centre". */
  static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "").replace("center", "centre");
  }

  /** The checked entries of a mapping. */
  record Fields(YamlValue parent, Map<String, YamlValue> entries) {
    YamlValue required(String name) {
      return optional(name).orElseThrow(() -> parent.problem(parent.key + " needs " + name));
    }

    Optional<YamlValue> optional(String name) {
      return Optional.ofNullable(entries.get(plain(name))).filter(value -> !value.isEmpty());
    }

    List<YamlValue> list(String name) {
      return optional(name).map(YamlValue::items).orElse(List.of());
    }
  }
}
