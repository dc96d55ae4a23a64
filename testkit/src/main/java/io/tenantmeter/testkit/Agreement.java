package io.tenantmeter.testkit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares a report with the expected one. The actual report may have more fields, but no more
 * tenants and no more entries in a map. Null, zero and a missing field all differ.
 */
public final class Agreement {
  /** Room for the rounding of doubles: relative above 1, absolute below. */
  private static final double TOLERANCE = 1e-9;

  private static final int DIFFERENCES_SHOWN = 8;
  private static final Set<String> MAPS = Set.of("otherResourceSeconds", "rejections");
  private static final Set<String> INSTANTS = Set.of("from", "to");
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance));

  private Agreement() {}

  public static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not JSON: " + json, e);
    }
  }

  /**
   * Fails with the fields that differ. Each side is a record, such as a report, or its JSON tree.
   */
  public static void assertAgrees(String what, Object expected, Object actual) {
    List<String> found = differences(expected, actual);
    if (!found.isEmpty()) {
      List<String> shown = found.subList(0, Math.min(found.size(), DIFFERENCES_SHOWN));
      throw new AssertionError(
          what + ": " + found.size() + " differences\n  " + String.join("\n  ", shown));
    }
  }

  /** One line for each field that differs. */
  public static List<String> differences(Object expected, Object actual) {
    List<String> found = new ArrayList<>();
    compare("", "", JSON.valueToTree(expected), JSON.valueToTree(actual), found);
    return found;
  }

  private static void compare(
      String path, String field, JsonNode expected, JsonNode actual, List<String> found) {
    if (!sameOnTop(field, expected, actual)) {
      found.add(path + ": expected " + brief(expected) + ", but was " + brief(actual));
    } else if (expected.isArray()) {
      for (int i = 0; i < expected.size(); i++) {
        String label = expected.get(i).path("tenantName").asText(String.valueOf(i));
        compare(path + "[" + label + "]", "", expected.get(i), actual.get(i), found);
      }
    } else {
      for (Map.Entry<String, JsonNode> child : expected.properties()) {
        String name = child.getKey();
        compare(path + "." + name, name, child.getValue(), actual.path(name), found);
      }
    }
  }

  private static boolean sameOnTop(String field, JsonNode expected, JsonNode actual) {
    if (expected.getNodeType() != actual.getNodeType()) {
      return false;
    }
    return switch (expected.getNodeType()) {
      case NUMBER -> close(expected.doubleValue(), actual.doubleValue());
      case ARRAY -> tenantNames(expected).equals(tenantNames(actual));
      case OBJECT -> !MAPS.contains(field) || expected.size() == actual.size();
      case STRING ->
          INSTANTS.contains(field)
              ? Instant.parse(expected.asText()).equals(Instant.parse(actual.asText()))
              : expected.equals(actual);
      default -> expected.equals(actual);
    };
  }

  private static boolean close(double expected, double actual) {
    return actual >= 0 && Math.abs(expected - actual) <= TOLERANCE * Math.max(1, expected);
  }

  private static List<String> tenantNames(JsonNode array) {
    return array.valueStream().map(row -> row.path("tenantName").asText("?")).toList();
  }

  private static String brief(JsonNode node) {
    if (node.isMissingNode()) {
      return "missing";
    }
    return node.isArray() ? tenantNames(node).toString() : node.toString();
  }
}
