package io.tenantmeter.topology.events;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.containers.ClusterEvent;
import io.tenantmeter.accounting.lifecycle.LifecycleEvent;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.accounting.model.Names;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.model.OwnerPool;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.model.Sample;
import io.tenantmeter.accounting.shares.Amounts;
import io.tenantmeter.accounting.shares.QueueReading;
import io.tenantmeter.accounting.shares.QueueRule;
import io.tenantmeter.accounting.shares.Snapshot;
import io.tenantmeter.schemas.Event;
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
import org.jspecify.annotations.Nullable;

/** Turns events that have passed the rules into the arithmetic's types, filling in the defaults. */
public final class EventMapper {
  private final boolean keepApplications;

  private final OwnerPool owners = new OwnerPool();

  /** Without applications a ledger needs less memory, and a drill-down shows none. */
  public EventMapper(boolean keepApplications) {
    this.keepApplications = keepApplications;
  }

  public ClusterEvent map(Event event) {
    return map(event, subject(event));
  }

  /** Takes what {@link #subject} gave for this event, or for another with the same subject. */
  public static ClusterEvent map(Event event, @Nullable Allocation subject) {
    if (!(event instanceof Event.Container container)) {
      return new ClusterEvent.Scheduler(
          event.cluster(), snapshot((SchedulerSnapshot) event.value()));
    }
    ContainerEvent value = container.value();
    return switch (value.getType()) {
      case HEARTBEAT -> new ClusterEvent.Heartbeat(event.cluster(), value.getTime());
      case USAGE ->
          new ClusterEvent.Usage(
              event.cluster(), id(value), sample(value, requireNonNull(subject)));
      case REQUESTED, ALLOCATED, RELEASED, REJECTED ->
          new ClusterEvent.StateChange(event.cluster(), id(value), lifecycleEvent(value, subject));
    };
  }

  /** The owner and size that an event states; null for a kind of event that needs none. */
  public @Nullable Allocation subject(Event event) {
    if (!(event.value() instanceof ContainerEvent value)
        || value.getType() == EventType.RELEASED
        || value.getType() == EventType.HEARTBEAT) {
      return null;
    }
    Owner owner =
        new Owner(
            Names.queuePath(requireNonNull(value.getQueue())),
            requireNonNull(value.getUser()),
            keepApplications ? value.getApplicationId() : null);
    Map<String, Long> other = value.getOtherResources();
    return new Allocation(
        owners.share(owner),
        Resource.toMilli(requireNonNull(value.getVcores())),
        requireNonNull(value.getMemoryMb()),
        other == null ? Map.of() : Map.copyOf(other));
  }

  private static String id(ContainerEvent event) {
    return requireNonNull(event.getContainerId());
  }

  private static LifecycleEvent lifecycleEvent(ContainerEvent event, @Nullable Allocation subject) {
    String reason = Objects.requireNonNullElse(event.getReason(), LifecycleEvent.End.COMPLETED);
    return switch (event.getType()) {
      case RELEASED ->
          new LifecycleEvent.End(event.getTime(), reason.toUpperCase(Locale.ROOT), null);
      case REJECTED ->
          new LifecycleEvent.End(event.getTime(), reason, requireNonNull(subject).owner());
      default ->
          new LifecycleEvent.Transition(
              event.getTime(), event.getType() == EventType.ALLOCATED, requireNonNull(subject));
    };
  }

  private static Sample sample(ContainerEvent event, Allocation subject) {
    return new Sample(
        event.getTime() - requireNonNull(event.getPeriodMs()),
        event.getTime(),
        subject.owner(),
        subject.milliVcores(),
        subject.memoryMb(),
        usedMilli(event.getUsedVcores()),
        usedMilli(event.getUsedMemoryMb()));
  }

  private static Snapshot snapshot(SchedulerSnapshot snapshot) {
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
