package io.tenantmeter.sources.yunikorn;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.schemas.avro.CapacityType;
import io.tenantmeter.schemas.avro.QueueState;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The scheduler's queue tree as a snapshot's queues. */
final class QueueStates {
  private QueueStates() {}

  /** Pending counts stay unstated: YuniKorn has none, and each request is an event. */
  static List<QueueState> of(List<JsonNode> roots, Collection<YunikornApplication> active) {
    Map<String, Long> reservations = new HashMap<>();
    for (YunikornApplication application : active) {
      reservations.merge(application.queue(), (long) application.reservations(), Long::sum);
    }
    return roots.stream()
        .flatMap(QueueStates::tree)
        .map(queue -> state(queue, reservations))
        .sorted(Comparator.comparing(QueueState::getName))
        .toList();
  }

  private static Stream<JsonNode> tree(JsonNode queue) {
    return Stream.concat(
        Stream.of(queue), queue.path("children").valueStream().flatMap(QueueStates::tree));
  }

  private static QueueState state(JsonNode queue, Map<String, Long> reservations) {
    QueueState state = new QueueState();
    state.setName(queue.path("queuename").asText(""));
    Map<String, Double> guarantee = Resources.read(queue.path("guaranteedResource")).amounts();
    if (guarantee.values().stream().anyMatch(amount -> amount > 0)) {
      state.setCapacityType(CapacityType.ABSOLUTE_RESOURCE);
      state.setMin(guarantee);
    } else {
      state.setCapacityType(CapacityType.WEIGHT);
    }
    Map<String, Double> max = Resources.read(queue.path("maxResource")).amounts();
    state.setMax(max.isEmpty() ? null : max);
    state.setReservations(reservations.getOrDefault(state.getName(), 0L));
    return state;
  }
}
