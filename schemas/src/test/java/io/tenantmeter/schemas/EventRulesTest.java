package io.tenantmeter.schemas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventRulesTest {
  private static final long NOW_MS = 1_772_445_600_000L;
  private static final String USAGE =
      """
      "type":"USAGE","containerId":"c","queue":"q","user":"u","vcores":1,"memoryMb":1,
      "periodMs":1000,"usedVcores":1""";
  private static final String SNAPSHOT =
      "\"type\":\"SNAPSHOT\",\"capacity\":{\"vcores\":1,\"memoryMb\":1}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "containerId":null                | MISSING_FIELD | containerId is missing
          "queue":null                      | MISSING_FIELD | queue is missing
          "user":null                       | MISSING_FIELD | user is missing
          "vcores":null                     | MISSING_FIELD | vcores is missing
          "memoryMb":null                   | MISSING_FIELD | memoryMb is missing
          "periodMs":null                   | MISSING_FIELD | periodMs is missing
          "usedVcores":null                 | MISSING_FIELD | usedVcores or usedMemoryMb
          "type":"REJECTED"                 | MISSING_FIELD | reason is missing
          "type":"RELEASED","reason":"DONE" | INVALID_VALUE | "DONE" is not one of
          "periodMs":0                      | INVALID_VALUE | above 0
          "vcores":-1                       | INVALID_VALUE | vcores is negative
          "usedMemoryMb":NaN                | INVALID_VALUE | usedMemoryMb is NaN
          "usedVcores":1e999                | INVALID_VALUE | Infinity
          "otherResources":{"gpu":-1}       | INVALID_VALUE | "gpu": a value is negative
          "otherResources":{"vcores":1}     | INVALID_VALUE | a field of its own
          "user":""                         | INVALID_VALUE | user is empty
          "cluster":"a\\ud800"              | INVALID_VALUE | not valid Unicode
          "queue":"root..a"                 | INVALID_VALUE | empty part
          "time":1772445600                 | INVALID_TIME  | looks like seconds
          "time":315532800999               | INVALID_TIME  | looks like seconds
          "time":1772449200001              | INVALID_TIME  | over an hour ahead
          "periodMs":31622400001            | OVER_LIMIT    | periodMs
          "vcores":1000000001               | OVER_LIMIT    | vcores
          "memoryMb":99999999999999999999   | OVER_LIMIT    | memoryMb
          """)
  void refusesAContainerEvent(String change, Refusal refusal, String cause) {
    assertRefused(USAGE + "," + change, refusal, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "capacity":{"vcores":1}                          | MISSING_FIELD | capacity.memoryMb
          "queues":[{"name":"a","capacityType":"PERCENT"}] | MISSING_FIELD | queue "a": percent
          "queues":[{"name":"a"},{"name":"root.a"}]        | INVALID_VALUE | listed twice
          "queues":[{"name":"a","weight":-1}]              | INVALID_VALUE | weight is negative
          "queues":[{"name":"a","max":{"x":Infinity}}]     | INVALID_VALUE | max "x": a value is Infinity
          "pendingByUser":{"u":-1}                         | INVALID_VALUE | "u": a value is negative
          "queues":[{"name":"a","min":{"x":2e18}}]         | OVER_LIMIT    | min "x"
          """)
  void refusesASnapshot(String change, Refusal refusal, String cause) {
    assertRefused(SNAPSHOT + "," + change, refusal, cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"type\":\"HEARTBEAT\",\"time\":315532800000",
        "\"type\":\"HEARTBEAT\",\"time\":1772449200000",
        "\"type\":\"RELEASED\",\"containerId\":\"c\",\"reason\":\"preempted\"",
        USAGE + ",\"periodMs\":31622400000,\"vcores\":0",
        SNAPSHOT + ",\"queues\":[{\"name\":\"root\",\"max\":{\"vcores\":1e300}}]"
      })
  void acceptsTheEdges(String fields) {
    assertThatCode(() -> check(fields)).doesNotThrowAnyException();
  }

  @Test
  void aNameCountsCharactersNotBytes() {
    assertLimit(512, count -> USAGE + ",\"user\":\"" + "😀".repeat(count) + "\"");
  }

  @Test
  void depthCountsLevelsBelowRoot() {
    assertLimit(32, count -> USAGE + ",\"queue\":\"root" + ".a".repeat(count) + "\"");
    assertLimit(32, count -> USAGE + ",\"queue\":\"a" + ".a".repeat(count - 1) + "\"");
  }

  @Test
  void limitsOtherResourcesAndQueues() {
    assertLimit(64, count -> USAGE + ",\"otherResources\":{" + many("\"r%d\":1", count) + "}");
    assertLimit(64, count -> SNAPSHOT.replace("}", "," + many("\"r%d\":1", count) + "}"));
    assertLimit(
        20_000, count -> SNAPSHOT + ",\"queues\":[" + many("{\"name\":\"q%d\"}", count) + "]");
  }

  @Test
  void limitsTheAncestorsThatQueuesImply() {
    IntFunction<String> snapshot =
        count -> SNAPSHOT + ",\"queues\":[" + many("{\"name\":\"q%d.a.b\"}", count) + "]";
    check(snapshot.apply(19_999));
    assertRefused(snapshot.apply(20_000), Refusal.OVER_LIMIT, "limit of 60000");
  }

  private static String many(String form, int count) {
    return IntStream.range(0, count).mapToObj(form::formatted).collect(Collectors.joining(","));
  }

  private static void assertLimit(int limit, IntFunction<String> fields) {
    check(fields.apply(limit));
    assertRefused(fields.apply(limit + 1), Refusal.OVER_LIMIT, "limit of " + limit);
  }

  private static void assertRefused(String fields, Refusal refusal, String cause) {
    assertThatThrownBy(() -> check(fields))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            InvalidEventException.class, e -> assertThat(e.refusal()).isEqualTo(refusal));
  }

  /** Of a field that is given twice, the later value holds. */
  private static void check(String fields) {
    EventRules.check(EventJson.parse("{\"time\":" + NOW_MS + "," + fields + "}"), NOW_MS);
  }
}
