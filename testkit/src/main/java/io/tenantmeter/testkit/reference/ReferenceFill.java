package io.tenantmeter.testkit.reference;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Divides a total by weight between floors and caps, searching for the ratio by bisection. */
final class ReferenceFill {
  record Member(double weight, double floor, double cap) {
    double at(double ratio) {
      return Math.min(Math.max(weight * ratio, floor), cap);
    }

    double most() {
      return weight == 0 ? at(0) : cap;
    }
  }

  private ReferenceFill() {}

  static Map<String, Double> fill(double total, Map<String, Member> members) {
    if (sum(members, member -> member.at(0)) >= total) {
      return each(members, member -> member.at(0));
    }
    if (sum(members, Member::most) <= total) {
      return each(members, Member::most);
    }
    double low = 0;
    double high = 1;
    while (sumAt(members, high) < total) {
      high *= 2;
    }
    for (double middle = high / 2; low < middle && middle < high; middle = (low + high) / 2) {
      if (sumAt(members, middle) < total) {
        low = middle;
      } else {
        high = middle;
      }
    }
    double ratio = high;
    return each(members, member -> member.at(ratio));
  }

  private static double sumAt(Map<String, Member> members, double ratio) {
    return sum(members, member -> member.at(ratio));
  }

  private static double sum(Map<String, Member> members, ToDoubleFunction<Member> share) {
    double sum = 0;
    for (Member member : members.values()) {
      sum += share.applyAsDouble(member);
    }
    return sum;
  }

  private static Map<String, Double> each(
      Map<String, Member> members, ToDoubleFunction<Member> share) {
    Map<String, Double> shares = new HashMap<>();
    members.forEach((name, member) -> shares.put(name, share.applyAsDouble(member)));
    return shares;
  }
}
