package io.tenantmeter.accounting.shares;

import io.tenantmeter.accounting.model.Resource;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;

/** One resource's shares under one snapshot, in vcores or MB. */
public final class Shares {
  /** A steady share below this part of its parent's is rounding error, and weighs nothing. */
  private static final double NEGLIGIBLE = 1e-9;

  private final Snapshot snapshot;
  private final Tree tree;
  private final Resource resource;
  private final double[] steady;

  // Read in every division of a fair share, so kept out of the rules' maps.
  private final double[] weights;
  private final double[] floors;
  private final double[] caps;
  private final double[] statedFair;

  public Shares(Snapshot snapshot, Resource resource) {
    this.snapshot = snapshot;
    this.tree = snapshot.tree();
    this.resource = resource;
    steady = new double[tree.size()];
    weights = new double[tree.size()];
    floors = new double[tree.size()];
    caps = new double[tree.size()];
    statedFair = new double[tree.size()];
    for (int queue = 0; queue < tree.size(); queue++) {
      caps[queue] = tree.rule(queue).cap(resource);
      statedFair[queue] = snapshot.readings().get(queue).fairShare().getOr(resource, Double.NaN);
    }
    steady[Tree.ROOT] = capacity();
    for (int parent = 0; parent < tree.size(); parent++) {
      if (tree.children(parent).length > 0) {
        divideSteady(parent);
        weighForFairShare(parent);
      }
    }
  }

  public double capacity() {
    return snapshot.capacity().getOr(resource, 0);
  }

  public double steady(int queue) {
    return steady[queue];
  }

  /** Infinite where no max is stated. */
  public double cap(int queue) {
    return caps[queue];
  }

  /** The fair share of each of a parent's children, in the tree's order. */
  public double[] fair(int parent, double parentShare, IntPredicate active) {
    int[] children = tree.children(parent);
    Fill fill = new Fill(children.length);
    for (int child : children) {
      boolean takesPart = active.test(child);
      fill.add(takesPart ? weights[child] : 0, takesPart ? floors[child] : 0, caps[child]);
    }
    double[] shares = fill.divide(parentShare);
    for (int i = 0; i < children.length; i++) {
      shares[i] = Double.isNaN(statedFair[children[i]]) ? shares[i] : statedFair[children[i]];
    }
    return shares;
  }

  private void divideSteady(int parent) {
    int[] children = tree.children(parent);
    double total = steady[parent];
    double afterAbsolute = grant(children, QueueRule.Kind.ABSOLUTE_RESOURCE, total, this::floorOf);
    double rest =
        grant(
            children,
            QueueRule.Kind.PERCENT,
            afterAbsolute,
            rule -> afterAbsolute * rule.size() / 100);
    int[] weighted = ofKind(children, QueueRule.Kind.WEIGHT);
    Fill fill = new Fill(weighted.length);
    for (int child : weighted) {
      fill.add(tree.rule(child).size(), floorOf(tree.rule(child)), caps[child]);
    }
    double[] parts = fill.divide(rest);
    for (int i = 0; i < weighted.length; i++) {
      steady[weighted[i]] = parts[i];
    }
    for (int child : children) {
      steady[child] = tree.rule(child).steadyShare().getOr(resource, steady[child]);
    }
  }

  /** Gives one kind what it asks, scaled down to fit and then capped. Returns what is left. */
  private double grant(
      int[] children, QueueRule.Kind kind, double total, ToDoubleFunction<QueueRule> asks) {
    int[] members = ofKind(children, kind);
    double asked = 0;
    for (int child : members) {
      asked += asks.applyAsDouble(tree.rule(child));
    }
    double granted = 0;
    for (int child : members) {
      double ask = asks.applyAsDouble(tree.rule(child));
      steady[child] = Math.min(asked > total ? ask * total / asked : ask, caps[child]);
      granted += steady[child];
    }
    return Math.max(0, total - granted);
  }

  private void weighForFairShare(int parent) {
    int[] children = tree.children(parent);
    boolean allWeighted = ofKind(children, QueueRule.Kind.WEIGHT).length == children.length;
    for (int child : children) {
      if (allWeighted) {
        weights[child] = tree.rule(child).size();
        floors[child] = floorOf(tree.rule(child));
      } else {
        weights[child] = steady[child] < steady[parent] * NEGLIGIBLE ? 0 : steady[child];
      }
    }
  }

  private double floorOf(QueueRule rule) {
    return rule.min().getOr(resource, 0);
  }

  private int[] ofKind(int[] queues, QueueRule.Kind kind) {
    return Arrays.stream(queues).filter(queue -> tree.rule(queue).kind() == kind).toArray();
  }
}
