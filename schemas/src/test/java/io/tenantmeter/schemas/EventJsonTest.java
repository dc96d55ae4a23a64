package io.tenantmeter.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventJsonTest {
  private static final String ALLOCATED =
      """
      {"type":"ALLOCATED","time":1772445600000,"containerId":"c1","queue":"root.etl","user":"zoë",\
      "vcores":0.5,"memoryMb":4096,"otherResources":{"fpga":2,"yarn.io/gpu":1}}""";
  private static final String SNAPSHOT =
      """
      {"type":"SNAPSHOT","time":1772445600000,"cluster":"east","capacity":{"memoryMb":8,"vcores":4},\
      "pendingByUser":{},"queues":[{"name":"a","capacityType":"PERCENT","percent":12.5,\
      "max":{"vcores":0},"pendingContainers":3}]}""";

  @ParameterizedTest
  @ValueSource(strings = {ALLOCATED, SNAPSHOT})
  void writesWhatItRead(String line) {
    assertThat(EventJson.format(EventJson.parse(line))).isEqualTo(line);
  }

  @Test
  void aSinkWritesOneEventALine() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (EventSink sink = EventJson.sink(out)) {
      sink.accept(EventJson.parse(ALLOCATED));
      sink.accept(EventJson.parse(SNAPSHOT));
    }
    assertThat(out.toString(UTF_8)).isEqualTo(ALLOCATED + "\n" + SNAPSHOT + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "2026-03-02T10:00:00Z"             | 1772445600000
          "2026-03-02T10:00:00.123Z"         | 1772445600123
          "2026-03-02T10:00:00.123999Z"      | 1772445600123
          "2026-03-02T11:00+01:00"           | 1772445600000
          "2026-03-02T15:30:00+0530"         | 1772445600000
          "2026-03-02 05:00:00-05"           | 1772445600000
          "2026-03-02t10:00:00z"             | 1772445600000
          1.7724456E12                       | 1772445600000
          1772445600000.7                    | 1772445600000
          """)
  void readsTimes(String time, long epochMs) {
    Event event = EventJson.parse("{\"type\":\"HEARTBEAT\",\"time\":" + time + "}");
    assertThat(event.timeMs()).isEqualTo(epochMs);
  }

  @Test
  void orderCaseNullsAndUnknownFieldsChangeNothing() {
    String typed =
        """
        {"capacity":"its own","memoryMb":4096.0,"vcores":0.5,"user":"zoë","queue":"root.etl",
         "reason":null,"otherResources":{"yarn.io/gpu":1,"fpga":2,"none":null},"containerId":"c1",
         "more":{"type":"SNAPSHOT","list":[1,{}]},"time":1772445600000,"type":"allocated"}""";
    assertThat(EventJson.parse(typed)).isEqualTo(EventJson.parse(ALLOCATED));
  }

  @Test
  void aSnapshotIgnoresAContainersFieldsWhereverItsTypeStands() {
    String typeLast =
        SNAPSHOT
            .replace("\"type\":\"SNAPSHOT\"", "\"user\":[1]")
            .replaceFirst("}$", ",\"type\":\"Snapshot\"}");
    assertThat(EventJson.parse(typeLast)).isEqualTo(EventJson.parse(SNAPSHOT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [{"type":"HEARTBEAT","time":1}]                      | UNREADABLE    | not a JSON object
          {"type":"HEARTBEAT","time":1                         | UNREADABLE    | cut short
          {"type":"HEARTBEAT","time":1}{}                      | UNREADABLE    | line of its own
          {type:"HEARTBEAT"}                                   | UNREADABLE    | not valid JSON
          {"time":1}                                           | MISSING_FIELD | type is missing
          {"type":"HEARTBEAT","time":null}                     | MISSING_FIELD | time is missing
          {"type":"SNAPSHOT","time":1}                         | MISSING_FIELD | capacity is missing
          {"type":"SNAPSHOT","queues":[{}]}                    | MISSING_FIELD | name is missing
          {"type":"STARTED","time":1}                          | INVALID_VALUE | "STARTED" is not
          {"type":"HEARTBEAT","time":"2026-03-02T10:00:00"}    | INVALID_VALUE | with an offset
          {"type":"HEARTBEAT","time":"2026-02-30T10:00:00Z"}   | INVALID_VALUE | ISO-8601
          {"type":"USAGE","memoryMb":1.5}                      | INVALID_VALUE | memoryMb must be a whole
          {"type":"USAGE","vcores":"2"}                        | INVALID_VALUE | vcores must be a number
          {"type":"USAGE","user":7}                            | INVALID_VALUE | user must be text
          {"type":"SNAPSHOT","queues":{}}                      | INVALID_VALUE | queues must be a list
          {"type":"SNAPSHOT","queues":[{"capacityType":"X"}]}  | INVALID_VALUE | capacityType "X"
          """)
  void namesWhatIsWrongWithTheShape(String line, Refusal refusal, String cause) {
    assertRefused(line, refusal, cause);
  }

  @Test
  void refusesWhatIsTooLargeOrTooDeep() {
    assertRefused(ALLOCATED + " ".repeat(Limits.EVENT_BYTES), Refusal.OVER_LIMIT, "8 MB");
    assertRefused("{\"more\":" + "[".repeat(100_000), Refusal.OVER_LIMIT, "depth");
  }

  private static void assertRefused(String line, Refusal refusal, String cause) {
    assertThatThrownBy(() -> EventJson.parse(line))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            InvalidEventException.class, e -> assertThat(e.refusal()).isEqualTo(refusal));
  }
}
