package io.tenantmeter.sources.yarn.rest;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.sources.common.JsonTrees;
import io.tenantmeter.sources.yarn.YarnSize;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads YARN's numbers and resources, whose odd values all come out as "not stated". */
final class YarnAmounts {
  /** YARN writes the largest int or long for "no limit". */
  private static final double NO_LIMIT = Integer.MAX_VALUE;

  private YarnAmounts() {}

  /** A finite number of 0 or more, which may be written as a string; else -1. */
  static double number(JsonNode node) {
    double value = node.asDouble(-1);
    return Double.isFinite(value) && value >= 0 ? value : -1;
  }

  /** The stated amounts of a resource object, in the form that snapshots use. */
  static Map<String, Double> of(JsonNode resource) {
    Map<String, Double> amounts = new TreeMap<>();
    for (JsonNode entry :
        JsonTrees.objects(resource.at("/resourceInformations/resourceInformation"))) {
      put(amounts, name(entry.path("name").asText()), entry.path("value"));
    }
    put(amounts, YarnSize.MEMORY_MB, resource.path("memory"));
    put(amounts, YarnSize.VCORES, resource.path("vCores"));
    return amounts;
  }

  static Map<String, Double> of(JsonNode memoryMb, JsonNode vcores) {
    return Map.of(
        YarnSize.MEMORY_MB,
        Math.max(0, number(memoryMb)),
        YarnSize.VCORES,
        Math.max(0, number(vcores)));
  }

  static String name(String yarnName) {
    return yarnName.equals("memory-mb") ? YarnSize.MEMORY_MB : yarnName;
  }

  static double memoryMb(Map<String, Double> amounts) {
    return amounts.getOrDefault(YarnSize.MEMORY_MB, 0.0);
  }

  static double vcores(Map<String, Double> amounts) {
    return amounts.getOrDefault(YarnSize.VCORES, 0.0);
  }

  static void add(Map<String, Double> sum, Map<String, Double> amounts, double factor) {
    amounts.forEach((name, amount) -> sum.merge(name, amount * factor, Double::sum));
  }

  static @Nullable Map<String, Double> orNull(Map<String, Double> amounts) {
    return amounts.isEmpty() ? null : amounts;
  }

  private static void put(Map<String, Double> amounts, String name, JsonNode value) {
    double amount = number(value);
    boolean unlimited = amount == NO_LIMIT || amount > NO_LIMIT * 1024;
    if (!name.isEmpty() && amount >= 0 && !unlimited) {
      amounts.put(name, amount);
    }
  }
}
