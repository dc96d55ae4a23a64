package io.tenantmeter.analysis.chargeback;

import java.math.BigDecimal;

/** Some resource-time and its cost, not yet rounded. */
record Charge(Quantity quantity, BigDecimal cpu, BigDecimal memory, BigDecimal other) {
  static final Charge NONE =
      new Charge(Quantity.NONE, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

  Charge plus(Charge more) {
    return new Charge(
        quantity.plus(more.quantity),
        cpu.add(more.cpu),
        memory.add(more.memory),
        other.add(more.other));
  }

  BigDecimal total() {
    return cpu.add(memory).add(other);
  }
}
