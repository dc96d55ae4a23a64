package io.tenantmeter.topology.events;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.lifecycle.Sample;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.accounting.model.Names;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.shares.Amounts;
import io.tenantmeter.accounting.shares.QueueReading;
import io.tenantmeter.accounting.shares.QueueRule;
import io.tenantmeter.accounting.shares.Snapshot;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import io.tenantmeter.schemas.avro.QueueState;
import io.tenantmeter.schemas.avro.SchedulerSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts events that have passed the rules, filling in the defaults. */
public final class EventMapper {
  private EventMapper() {}

  public static String containerId(ContainerEvent event) {
    return requireNonNull(event.getContainerId());
  }

  public static Owner owner(ContainerEvent event) {
    return new Owner(
        Names.queuePath(requireNonNull(event.getQueue())),
        requireNonNull(event.getUser()),
        event.getApplicationId());
  }

  /**
   * Of a REQUESTED, an ALLOCATED, a RELEASED or a REJECTED.
   *
   * @param owners gives the event's owner, perhaps as an instance that others share
   */
  public static LifecycleEvent lifecycleEvent(
      ContainerEvent event, Function<ContainerEvent, Owner> owners) {
    return switch (event.getType()) {
      case RELEASED -> new LifecycleEvent.End(event.getTime(), releaseReason(event), null);
      case REJECTED ->
          new LifecycleEvent.End(
              event.getTime(), requireNonNull(event.getReason()), owners.apply(event));
      default ->
          new LifecycleEvent.Transition(
              event.getTime(),
              event.getType() == EventType.ALLOCATED,
              allocation(event, owners.apply(event)));
    };
  }

  public static Sample sample(ContainerEvent event, Owner owner) {
    return new Sample(
        event.getTime() - requireNonNull(event.getPeriodMs()),
        event.getTime(),
        owner,
        Resource.toMilli(requireNonNull(event.getVcores())),
        requireNonNull(event.getMemoryMb()),
        usedMilli(event.getUsedVcores()),
        usedMilli(event.getUsedMemoryMb()));
  }

  public static Snapshot snapshot(SchedulerSnapshot snapshot) {
    List<QueueRule> rules = new ArrayList<>();
    Map<String, QueueReading> readings = new HashMap<>();
    List<QueueState> queues = snapshot.getQueues();
    for (QueueState queue : queues == null ? List.<QueueState>of() : queues) {
      QueueRule rule = rule(queue);
      rules.add(rule);
      readings.put(
          rule.name(),
          new QueueReading(
              queue.getPendingContainers(),
              queue.getReservations(),
              Amounts.of(queue.getFairShare())));
    }
    return Snapshot.of(
        snapshot.getTime(),
        Amounts.of(snapshot.getCapacity()),
        rules,
        readings,
        snapshot.getPendingByUser());
  }

  public static String releaseReason(ContainerEvent event) {
    String reason = event.getReason();
    return reason == null ? LifecycleEvent.End.COMPLETED : reason.toUpperCase(Locale.ROOT);
  }

  public static Allocation allocation(ContainerEvent event, Owner owner) {
    Map<String, Long> other = event.getOtherResources();
    return new Allocation(
        owner,
        Resource.toMilli(requireNonNull(event.getVcores())),
        requireNonNull(event.getMemoryMb()),
        other == null ? Map.of() : Map.copyOf(other));
  }

  private static long usedMilli(@Nullable Double used) {
    return used == null ? Sample.NOT_MEASURED : Resource.toMilli(used);
  }

  private static QueueRule rule(QueueState queue) {
    var type = queue.getCapacityType();
    QueueRule.Kind kind =
        type == null ? QueueRule.Kind.WEIGHT : QueueRule.Kind.valueOf(type.name());
    double size =
        switch (kind) {
          case WEIGHT -> Objects.requireNonNullElse(queue.getWeight(), 1.0);
          case PERCENT -> requireNonNull(queue.getPercent());
          case ABSOLUTE_RESOURCE -> 0;
        };
    return new QueueRule(
        Names.queuePath(queue.getName()),
        kind,
        size,
        Amounts.of(queue.getMin()),
        Amounts.of(queue.getMax()),
        Amounts.of(queue.getSteadyFairShare()));
  }
}
