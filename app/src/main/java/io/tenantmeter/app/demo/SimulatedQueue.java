package io.tenantmeter.app.demo;

import io.tenantmeter.schemas.avro.CapacityType;
import io.tenantmeter.schemas.avro.QueueState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A queue of the simulated scheduler: its settings, and what runs and waits in it. */
final class SimulatedQueue {
  final String name;
  final Deque<Task> waiting = new ArrayDeque<>();

  /** Oldest first. */
  final Deque<Task> running = new ArrayDeque<>();

  private final CapacityType type;

  /** A weight or a percent, by {@link #type}. */
  private final double portion;

  private final List<SimulatedQueue> children = new ArrayList<>();
  private @Nullable SimulatedQueue parent;
  private SimulatedSize min = SimulatedSize.NONE;
  private @Nullable SimulatedSize max;
  private boolean preempting;
  private boolean preemptible;
  private double steadyVcores;
  private SimulatedSize held = SimulatedSize.NONE;

  private SimulatedQueue(String name, CapacityType type, double portion) {
    this.name = name;
    this.type = type;
    this.portion = portion;
  }

  static SimulatedQueue root(SimulatedSize capacity, SimulatedQueue... children) {
    SimulatedQueue root = weighted("root", 1).cappedAt(capacity).with(children);
    root.divide(capacity.vcores());
    return root;
  }

  static SimulatedQueue weighted(String name, double weight) {
    return new SimulatedQueue(name, CapacityType.WEIGHT, weight);
  }

  static SimulatedQueue percent(String name, double percent) {
    return new SimulatedQueue(name, CapacityType.PERCENT, percent);
  }

  static SimulatedQueue guaranteed(String name, SimulatedSize min) {
    SimulatedQueue queue = new SimulatedQueue(name, CapacityType.ABSOLUTE_RESOURCE, 0);
    queue.min = min;
    return queue;
  }

  SimulatedQueue with(SimulatedQueue... queues) {
    for (SimulatedQueue child : queues) {
      child.parent = this;
      children.add(child);
    }
    return this;
  }

  SimulatedQueue cappedAt(SimulatedSize limit) {
    max = limit;
    return this;
  }

  SimulatedQueue preempting() {
    preempting = true;
    return this;
  }

  SimulatedQueue preemptible() {
    preemptible = true;
    return this;
  }

  /** This queue and all below it, parents first. */
  Stream<SimulatedQueue> tree() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(SimulatedQueue::tree));
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  /** What it holds as a part of its steady share. The scheduler serves the lowest first. */
  double fullness() {
    return held.vcores() / steadyVcores;
  }

  boolean mayPreempt() {
    return preempting && fullness() < 2;
  }

  boolean mayBePreempted() {
    return preemptible && fullness() > 1;
  }

  boolean hasRoomFor(SimulatedSize size) {
    return (max == null || held.plus(size).fitsIn(max))
        && (parent == null || parent.hasRoomFor(size));
  }

  int gpusHeld() {
    return held.gpus();
  }

  void hold(SimulatedSize size) {
    for (SimulatedQueue queue = this; queue != null; queue = queue.parent) {
      queue.held = queue.held.plus(size);
    }
  }

  void free(SimulatedSize size) {
    hold(SimulatedSize.NONE.minus(size));
  }

  QueueState state() {
    QueueState state = new QueueState();
    state.setName(name);
    state.setCapacityType(type);
    switch (type) {
      case WEIGHT -> state.setWeight(portion);
      case PERCENT -> state.setPercent(portion);
      case ABSOLUTE_RESOURCE -> state.setMin(min.amounts());
    }
    state.setMax(max == null ? null : max.amounts());
    return state;
  }

  private void divide(double vcores) {
    steadyVcores = vcores;
    double unguaranteed = vcores - children.stream().mapToInt(child -> child.min.vcores()).sum();
    double weighted = unguaranteed * (1 - portions(CapacityType.PERCENT) / 100);
    for (SimulatedQueue child : children) {
      child.divide(
          switch (child.type) {
            case ABSOLUTE_RESOURCE -> child.min.vcores();
            case PERCENT -> unguaranteed * child.portion / 100;
            case WEIGHT -> weighted * child.portion / portions(CapacityType.WEIGHT);
          });
    }
  }

  private double portions(CapacityType of) {
    return children.stream().filter(child -> child.type == of).mapToDouble(c -> c.portion).sum();
  }
}
