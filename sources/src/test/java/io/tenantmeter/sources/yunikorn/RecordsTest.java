package io.tenantmeter.sources.yunikorn;

import static io.tenantmeter.testkit.yunikorn.FakeApplication.NODE_REMOVED;
import static io.tenantmeter.testkit.yunikorn.FakeApplication.PREEMPTED;
import static io.tenantmeter.testkit.yunikorn.FakeApplication.STOPPED;
import static io.tenantmeter.testkit.yunikorn.FakeApplication.TIMED_OUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.testkit.yunikorn.FakeApplication;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What each record means, and whose it is. */
class RecordsTest extends CollectorFixture {
  @Test
  void aLifeTakesItsTimesFromRecordsAndItsOwnerFromRest() throws IOException {
    at(1, () -> app.request("a", POD));
    at(4, () -> app.allocate("a"));
    pollAt(10);
    at(12, () -> app.release("a", STOPPED));
    pollAt(20);
    assertThat(story()).containsExactly("1 a REQUESTED", "4 a ALLOCATED", "12 a COMPLETED");
    assertThat(containerEvents().get(1))
        .extracting("cluster", "containerId", "queue", "user", "applicationId")
        .containsExactly("k8s", "app/a", "root.etl", "u1", "app");
  }

  @Test
  void thousandthsAndBytesAreConvertedAndOtherResourcesKept() throws IOException {
    app.run("a", Map.of("vcore", 250L, "memory", 500_000_000L, "nvidia.com/gpu", 2L));
    pollAt(10);
    assertThat(containerEvents())
        .extracting("vcores", "memoryMb", "otherResources")
        .containsOnly(tuple(0.25, 477L, Map.of("nvidia.com/gpu", 2L)));
  }

  @Test
  void zeroValuesAreLeftOutOfRecords() throws IOException {
    app.run("a", Map.of("vcore", 0L, "hugepages-2Mi", 0L, "pods", 1L));
    pollAt(10, 20);
    assertThat(containerEvents())
        .extracting("vcores", "memoryMb", "otherResources")
        .containsExactly(tuple(0.0, 0L, Map.of("pods", 1L)), tuple(0.0, 0L, Map.of("pods", 1L)));
  }

  @Test
  void eachKindOfReleaseHasItsReason() throws IOException {
    Stream.of("a", "b", "c").forEach(key -> app.run(key, POD));
    at(5, () -> app.release("a", PREEMPTED), () -> app.release("b", TIMED_OUT));
    at(6, () -> app.release("c", NODE_REMOVED));
    pollAt(10);
    assertThat(story()).endsWith("5 a PREEMPTED", "5 b CANCELLED", "6 c KILLED");
  }

  @Test
  void aRemovedRequestEndsOnlyOneThatWasNotServed() throws IOException {
    app.run("served", POD);
    app.request("waiting", POD);
    app.request("cancelled", POD);
    at(3, () -> app.cancel("cancelled"));
    at(5, app::timeOutRequests);
    pollAt(10, 20);
    at(25, () -> app.release("served", TIMED_OUT));
    pollAt(30);
    assertThat(story())
        .hasSize(7)
        .endsWith("3 cancelled CANCELLED", "5 waiting CANCELLED", "25 served CANCELLED");
  }

  @Test
  void aRequestThatIsReplacingAPlaceholderIsInNoListAndIsNotLost() throws IOException {
    app.requestPlaceholder("ph", POD);
    app.allocate("ph");
    at(2, () -> app.request("a", POD), () -> app.startReplacing("a"));
    pollAt(10, 20, 30);
    at(33, () -> app.replace("ph", "a"));
    pollAt(40);
    assertThat(story())
        .containsExactly(
            "0 ph REQUESTED",
            "0 ph ALLOCATED",
            "2 a REQUESTED",
            "33 ph COMPLETED",
            "33 a ALLOCATED");
  }

  @Test
  void aCounterSuffixNamesTheSameContainer() throws IOException {
    scheduler.countAllocations();
    at(1, () -> app.run("exec-1", POD));
    pollAt(10);
    at(12, () -> app.release("exec-1", STOPPED));
    pollAt(20);
    assertThat(story())
        .containsExactly("1 exec-1 REQUESTED", "1 exec-1 ALLOCATED", "12 exec-1 COMPLETED");
  }

  @Test
  void aKeyThatOnlyLooksCountedIsItsOwnContainer() throws IOException {
    app.run("exec", POD);
    app.run("exec-1", POD);
    at(5, () -> app.release("exec-1", STOPPED));
    pollAt(10, 20, 30);
    assertThat(story()).hasSize(5).endsWith("0 exec-1 ALLOCATED", "5 exec-1 COMPLETED");
  }

  @Test
  void aKeyThatIsUsedAgainGetsANewId() throws IOException {
    app.run("a", POD);
    at(2, () -> app.release("a", NODE_REMOVED));
    at(3, () -> app.run("a", POD));
    pollAt(10);
    String second = "a#" + START.plusSeconds(3).toEpochMilli();
    assertThat(story())
        .endsWith("2 a KILLED", "3 " + second + " REQUESTED", "3 " + second + " ALLOCATED");
  }

  @Test
  void anApplicationLeavesItsQueueBeforeItsReleasesArrive() throws IOException {
    pollAt(10);
    at(11, () -> app.run("a", POD));
    at(15, app::remove);
    pollAt(20);
    assertThat(story()).containsExactly("11 a REQUESTED", "11 a ALLOCATED", "15 a COMPLETED");
    assertThat(containerEvents().get(1))
        .extracting("queue", "user")
        .containsExactly("root.etl", "u1");
  }

  @Test
  void theCompletedListIsReadOnlyForAnApplicationThatIsNoLongerActive() throws IOException {
    app.run("a", POD);
    pollAt(10);
    assertThat(scheduler.requests()).noneMatch(path -> path.endsWith("completed"));
    runAndComplete(11, "brief", "b", "u2");
    pollAt(20);
    assertThat(owners()).containsEntry("brief/b", "root.etl u2");
  }

  @Test
  void anIdThatIsUsedAgainKeepsEachRunsOwnUser() throws IOException {
    runAndComplete(1, "nightly", "a", "u1");
    runAndComplete(3, "nightly", "b", "u2");
    at(5, () -> scheduler.submit("nightly", "root.ml", "u3").run("c", POD));
    pollAt(10);
    assertThat(owners())
        .isEqualTo(
            Map.of(
                "nightly/a", "root.etl u1", "nightly/b", "root.etl u2", "nightly/c", "root.ml u3"));
  }

  @Test
  void anApplicationThatRestNeverListedStillCountsInItsQueue() throws IOException {
    FakeApplication gone = scheduler.submit("gone", "root.ml", "u2");
    gone.run("a", POD);
    at(5, gone::remove);
    pollAt(10);
    assertThat(owners()).isEqualTo(Map.of("gone/a", "root.ml (unknown)"));
    assertThat(story()).endsWith("5 gone/a COMPLETED");
  }

  @Test
  void recordsOfOtherPartitionsAreLeftOutAndCounted() throws IOException {
    scheduler.answer("/ws/v1/partitions", "[{\"name\":\"default\"},{\"name\":\"gpu\"}]");
    scheduler.record(2, 2, 200, "elsewhere", "x", POD);
    app.run("a", POD);
    pollAt(10);
    assertThat(owners()).containsOnlyKeys("app/a");
    assertThat(notices).anyMatch(line -> line.contains("outside this partition, left out: 1"));
  }

  @Test
  void eachRejectionCountsOnceFromItsRecordOrFromRest() throws IOException {
    at(1, () -> scheduler.reject("bad", "root.nope", "u2", "no such\nqueue"));
    at(2, () -> scheduler.reject("bad", "root.nope", "u2", "again"));
    at(3, () -> scheduler.losingRecords(() -> scheduler.reject("odd", "a..b", "", "bad name")));
    pollAt(10, 20);
    startCollector();
    pollAt(30);
    assertThat(containerEvents().stream().distinct())
        .extracting("reason", "queue", "user")
        .containsExactly(
            tuple("APP_REJECT", "root.nope", "u2"),
            tuple("APP_REJECT", "root.nope", "u2"),
            tuple("APP_REJECT", "(unknown)", "(unknown)"));
    assertThat(owners()).hasSize(3);
    assertThat(notices).contains("YuniKorn rejected application bad: no such queue");
  }

  @Test
  void unknownCodesAreCountedAndTheRestFlowsOn() throws IOException {
    scheduler.record(9, 1, 900, "new", "", Map.of());
    scheduler.record(2, 3, 505, "app", "x", POD);
    scheduler.record(2, 3, 505, "app", "y", POD);
    app.run("a", POD);
    pollAt(10);
    assertThat(story()).containsExactly("0 a REQUESTED", "0 a ALLOCATED");
    assertThat(notices)
        .anyMatch(line -> line.contains("{2/3/505=2, 9/1/900=1}; 3 since the start"));
  }

  private void runAndComplete(long second, String id, String key, String user) {
    scheduler.at(second);
    FakeApplication brief = scheduler.submit(id, "root.etl", user);
    brief.run(key, POD);
    at(second + 1, () -> brief.release(key, STOPPED), brief::complete);
  }

  private Map<String, String> owners() {
    Map<String, String> owners = new HashMap<>();
    for (ContainerEvent event : containerEvents()) {
      if (event.getQueue() != null) {
        owners.put(event.getContainerId(), event.getQueue() + " " + event.getUser());
      }
    }
    return owners;
  }
}
