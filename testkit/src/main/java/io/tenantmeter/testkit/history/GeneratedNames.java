package io.tenantmeter.testkit.history;

import io.tenantmeter.testkit.Dice;
import java.util.List;

/** The tenants and resources of generated histories. */
final class GeneratedNames {
  static final String GPU = "yarn.io/gpu";
  static final String FPGA = "fpga";

  /** Nested; some are a prefix of another in text only, and sort between a parent and its child. */
  static final List<String> QUEUES =
      List.of(
          "root.a",
          "root.a.x",
          "root.a.y",
          "root.a.y.deep",
          "root.a-b",
          "root.ab",
          "root.b.x",
          "root.b.y",
          "root.rooted",
          "root.données");

  static final List<String> USERS = List.of("u1", "u2", "U2", "svc.etl@EXAMPLE", "root.a", "利用者");

  private GeneratedNames() {}

  /** With or without its {@code root.} prefix. */
  static String spelling(Dice dice, String queue) {
    return dice.chance(0.2) ? queue.replaceFirst("^root\\.", "") : queue;
  }
}
