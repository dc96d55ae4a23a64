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
    return event instanceof Event.Container container
        ? map(event.cluster(), container.value())
        : new ClusterEvent.Scheduler(event.cluster(), snapshot((SchedulerSnapshot) event.value()));
  }

  private ClusterEvent map(String cluster, ContainerEvent event) {
    return switch (event.getType()) {
      case HEARTBEAT -> new ClusterEvent.Heartbeat(cluster, event.getTime());
      case USAGE -> new ClusterEvent.Usage(cluster, id(event), sample(event));
      case REQUESTED, ALLOCATED ->
          new ClusterEvent.StateChange(cluster, id(event), transition(event));
      case RELEASED, REJECTED -> new ClusterEvent.StateChange(cluster, id(event), end(event));
    };
  }

  private static String id(ContainerEvent event) {
    return requireNonNull(event.getContainerId());
  }

  private Owner owner(ContainerEvent event) {
    return owners.share(
        new Owner(
            Names.queuePath(requireNonNull(event.getQueue())),
            requireNonNull(event.getUser()),
            keepApplications ? event.getApplicationId() : null));
  }

  private LifecycleEvent transition(ContainerEvent event) {
    Map<String, Long> other = event.getOtherResources();
    return new LifecycleEvent.Transition(
        event.getTime(),
        event.getType() == EventType.ALLOCATED,
        new Allocation(
            owner(event),
            Resource.toMilli(requireNonNull(event.getVcores())),
            requireNonNull(event.getMemoryMb()),
            other == null ? Map.of() : Map.copyOf(other)));
  }

  private LifecycleEvent end(ContainerEvent event) {
    String reason = Objects.requireNonNullElse(event.getReason(), LifecycleEvent.End.COMPLETED);
    return event.getType() == EventType.REJECTED
        ? new LifecycleEvent.End(event.getTime(), reason, owner(event))
        : new LifecycleEvent.End(event.getTime(), reason.toUpperCase(Locale.ROOT), null);
  }

  private Sample sample(ContainerEvent event) {
    return new Sample(
        event.getTime() - requireNonNull(event.getPeriodMs()),
        event.getTime(),
        owner(event),
        Resource.toMilli(requireNonNull(event.getVcores())),
        requireNonNull(event.getMemoryMb()),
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
