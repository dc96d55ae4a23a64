package io.tenantmeter.accounting.sweep;

import io.tenantmeter.accounting.model.Resource;

/** A queue's shares and cap under the snapshot in force, in vcores and MB. */
final class Entitlement {
  /** A queue is above its share only past this, so that one container's overhang is not blamed. */
  private static final double CLEARLY_ABOVE = 1.1;

  final double[] steady = new double[2];
  final double[] fair = new double[2];
  final double[] cap = new double[2];
  boolean listed;
  boolean leaf;

  boolean isAtMax(Gauges held) {
    return !held.hasRoom(Resource.CPU, cap[0]) || !held.hasRoom(Resource.MEMORY, cap[1]);
  }

  /** Whether it has room in every resource of which it has a share, and under its max. */
  boolean isBelowFairShare(Gauges held) {
    return listed
        && fair[0] + fair[1] > 0
        && (fair[0] == 0 || held.hasRoom(Resource.CPU, fair[0]))
        && (fair[1] == 0 || held.hasRoom(Resource.MEMORY, fair[1]))
        && !isAtMax(held);
  }

  boolean isAboveFairShare(Gauges held) {
    if (fair[0] + fair[1] == 0) {
      return held.running() > 0;
    }
    return isAbove(held, Resource.CPU) || isAbove(held, Resource.MEMORY);
  }

  private boolean isAbove(Gauges held, Resource resource) {
    double shareMilli = fair[resource.index()] * Resource.MILLI;
    return shareMilli > 0 && held.allocatedMilli(resource) > CLEARLY_ABOVE * shareMilli;
  }
}
