package io.tenantmeter.testkit.yunikorn;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An application of a {@link FakeYunikorn}. Each step sends the records that the real one does. */
public final class FakeApplication {
  public static final int STOPPED = 500;
  public static final int PREEMPTED = 501;
  public static final int TIMED_OUT = 502;
  public static final int REPLACED = 503;
  public static final int NODE_REMOVED = 504;

  private enum State {
    WAITING,
    REPLACING,
    ALLOCATED
  }

  private record Ask(Map<String, Long> size, boolean placeholder, long createdNanos, State state) {
    Ask in(State next) {
      return new Ask(size, placeholder, createdNanos, next);
    }
  }

  private final FakeYunikorn scheduler;
  private final String id;
  private final String queue;
  private final String user;
  private final long submittedNanos;
  private final Map<String, Ask> asks = new LinkedHashMap<>();
  private final List<String> reservations = new ArrayList<>();
  private long finishedNanos;

  FakeApplication(FakeYunikorn scheduler, String id, String queue, String user) {
    this.scheduler = scheduler;
    this.id = id;
    this.queue = queue;
    this.user = user;
    this.submittedNanos = scheduler.nanos();
  }

  public void request(String key, Map<String, Long> size) {
    ask(key, size, false);
  }

  public void requestPlaceholder(String key, Map<String, Long> size) {
    ask(key, size, true);
  }

  public void reserve(String key) {
    reservations.add(key);
  }

  public void allocate(String key) {
    asks.put(key, ask(key).in(State.ALLOCATED));
    reservations.remove(key);
    send(2, 200, scheduler.allocationName(key), ask(key));
    scheduler.record(3, 2, 303, "node-1", key, ask(key).size());
  }

  /** Requests and allocates at once. */
  public void run(String key, Map<String, Long> size) {
    request(key, size);
    allocate(key);
  }

  /** From now until {@link #replace} the request is in neither of the application's lists. */
  public void startReplacing(String key) {
    asks.put(key, ask(key).in(State.REPLACING));
  }

  public void replace(String placeholder, String key) {
    Ask replaced = requireNonNull(asks.remove(placeholder));
    send(3, REPLACED, scheduler.allocationName(placeholder), replaced);
    allocate(key);
    send(3, 100, placeholder, replaced);
  }

  /** In place, which sends nothing. */
  public void resize(String key, Map<String, Long> size) {
    Ask ask = ask(key);
    asks.put(key, new Ask(size, ask.placeholder(), ask.createdNanos(), ask.state()));
  }

  public void release(String key, int detail) {
    Ask ask = requireNonNull(asks.remove(key));
    send(3, detail, scheduler.allocationName(key), ask);
    if (detail != TIMED_OUT && detail != NODE_REMOVED) {
      send(3, 100, key, ask);
    }
  }

  public void cancel(String key) {
    send(3, 100, key, requireNonNull(asks.remove(key)));
  }

  /** The gang's time is up: every request is removed, served or not. */
  public void timeOutRequests() {
    asks.forEach((key, ask) -> send(3, 102, key, ask));
    asks.values().removeIf(ask -> ask.state() == State.WAITING);
  }

  /** Moves it to the completed list. */
  public void complete() {
    finish();
    scheduler.record(2, 1, 208, id, "", Map.of());
    scheduler.move(this, "completed");
    scheduler.record(4, 3, 405, queue, id, Map.of());
  }

  /** As when the resource manager removes it: it is then in no list. */
  public void remove() {
    asks.forEach((key, ask) -> send(3, 100, key, ask));
    scheduler.move(this, "removed");
    scheduler.record(4, 3, 405, queue, id, Map.of());
    scheduler.record(2, 3, 0, id, "", Map.of());
    asks.values().removeIf(ask -> ask.state() != State.ALLOCATED);
    asks.forEach((key, ask) -> send(3, STOPPED, scheduler.allocationName(key), ask));
    asks.clear();
  }

  /**
   * After a restart: its pods that still exist are announced again, the running with no request.
   */
  public void recover(String... survivors) {
    asks.keySet().retainAll(List.of(survivors));
    announce();
    asks.forEach(
        (key, ask) -> {
          if (ask.state() == State.ALLOCATED) {
            send(2, 200, scheduler.allocationName(key), ask);
          } else {
            send(2, 201, key, ask);
          }
        });
  }

  void announce() {
    scheduler.move(this, "active");
    scheduler.record(2, 2, 203, id, "", Map.of());
    scheduler.record(4, 2, 405, queue, id, Map.of());
  }

  void finish() {
    finishedNanos = scheduler.nanos();
  }

  String id() {
    return id;
  }

  ObjectNode json() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("applicationID", id).put("partition", "default").put("queueName", queue);
    json.put("user", user).put("submissionTime", submittedNanos);
    if (finishedNanos != 0) {
      json.put("finishedTime", finishedNanos);
    }
    asks.forEach(
        (key, ask) -> {
          if (ask.state() != State.REPLACING) {
            String list = ask.state() == State.ALLOCATED ? "allocations" : "requests";
            describe(key, ask, json.withArrayProperty(list).addObject());
          }
        });
    reservations.forEach(key -> json.withArrayProperty("reservations").add(key));
    return json;
  }

  private static void describe(String key, Ask ask, ObjectNode json) {
    json.put("allocationKey", key).put("requestTime", ask.createdNanos());
    if (ask.state() == State.ALLOCATED) {
      json.put("allocationTime", ask.createdNanos());
    }
    if (ask.placeholder()) {
      json.put("placeholder", true);
    }
    ask.size().forEach(json.putObject("resource")::put);
    json.putObject("allocationTags")
        .put("kubernetes.io/meta/namespace", "jobs")
        .put("kubernetes.io/meta/podName", "pod-" + key);
  }

  private void ask(String key, Map<String, Long> size, boolean placeholder) {
    asks.put(key, new Ask(size, placeholder, scheduler.nanos(), State.WAITING));
    send(2, 201, key, ask(key));
  }

  private Ask ask(String key) {
    return requireNonNull(asks.get(key), key);
  }

  private void send(int change, int detail, String reference, Ask ask) {
    scheduler.record(2, change, detail, id, reference, ask.size());
  }
}
