package io.tenantmeter.topology.proof;

import static io.tenantmeter.topology.proof.OfflineReportTest.reportsOf;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.testkit.Queries;
import io.tenantmeter.testkit.reference.Reference;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The largest and smallest numbers that the rules let in still give the reference's answers. */
class ExtremesTest {
  private static final String END = "{'type':'HEARTBEAT','time':'2024-03-01T10:07:00Z'}";

  @Test
  void theLargestContainersForAYear() {
    List<String> lines = new ArrayList<>(List.of(END, snapshot("1e15", "{'name':'q'}")));
    String owner =
        "'queue':'q','user':'u','vcores':1e9,'memoryMb':1e10,'otherResources':{'gpu':1e14}";
    for (int i = 0; i < 20; i++) {
      lines.add(
          "{'type':'ALLOCATED','time':'2023-03-02T00:00:00Z','containerId':'c%d',%s}"
              .formatted(i, owner));
      lines.add(
          "{'type':'USAGE','time':'2024-03-01T10:05:00Z','containerId':'c%d',%s,'periodMs':%d,'usedVcores':1e8,'usedMemoryMb':1e9}"
              .formatted(i, owner, Duration.ofDays(366).toMillis()));
    }

    assertAgreesWithReference(lines);
  }

  @Test
  void thousandsOfTheLargestAtOnce() {
    List<String> lines = new ArrayList<>(List.of(END));
    for (int i = 0; i < 10_000; i++) {
      lines.add(
          "{'type':'ALLOCATED','time':'2024-03-01T10:00:00Z','containerId':'c%d','queue':'q','user':'u','vcores':1e9,'memoryMb':1e10,'otherResources':{'gpu':1e14}}"
              .formatted(i));
    }

    assertAgreesWithReference(lines);
  }

  @Test
  void aHugeContainerLeavesNoTraceOnceItHasEnded() {
    String owner = "'queue':'q','user':'u','vcores':%s,'memoryMb':%s";
    String huge = owner.formatted("1e9", "1e10");
    String tiny = owner.formatted("0.001", "1");

    assertAgreesWithReference(
        List.of(
            END,
            "{'type':'ALLOCATED','time':'2024-03-01T10:00:00Z','containerId':'tiny'," + tiny + "}",
            "{'type':'USAGE','time':'2024-03-01T10:07:00Z','containerId':'tiny','periodMs':420000,'usedVcores':0.001,'usedMemoryMb':0.3,"
                + tiny
                + "}",
            "{'type':'ALLOCATED','time':'2024-03-01T10:00:01Z','containerId':'huge'," + huge + "}",
            "{'type':'USAGE','time':'2024-03-01T10:03:30Z','containerId':'huge','periodMs':200000,'usedVcores':1e8,'usedMemoryMb':1e9,"
                + huge
                + "}",
            "{'type':'RELEASED','time':'2024-03-01T10:03:30Z','containerId':'huge'}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'name':'a','weight':1e15},{'name':'b','weight':1e-15}",
        "{'name':'a','weight':1e15,'max':{'vcores':1}},{'name':'b','weight':1e-15}",
        "{'name':'a','weight':1e9,'max':{'vcores':1}},{'name':'b','weight':0.1},{'name':'c','weight':0.2}",
        "{'name':'a','weight':1e-300},{'name':'b','weight':3e-300}",
        "{'name':'a','max':{'vcores':1.7e308}},{'name':'b','weight':1e-9,'max':{'vcores':1.7e308}}",
        "{'name':'a','max':{'vcores':9223372036854775807}},{'name':'b','min':{'vcores':1e15}}",
        "{'name':'a','capacityType':'PERCENT','percent':1e15},{'name':'b','capacityType':'PERCENT','percent':1e-9}",
        "{'name':'x','capacityType':'PERCENT','percent':33.3},{'name':'y','capacityType':'PERCENT','percent':66.7},{'name':'a.b','capacityType':'PERCENT','percent':50},{'name':'a','fairShare':{'vcores':9}}"
      })
  void sharesOfVeryUnequalQueues(String queues) {
    String request =
        "{'type':'REQUESTED','time':'2024-03-01T10:00:00Z','containerId':'%s','queue':'%<s','user':'u','vcores':1,'memoryMb':1}";

    assertAgreesWithReference(
        List.of(
            END,
            snapshot("100", queues),
            request.formatted("a.b"),
            request.formatted("b"),
            request.formatted("c")));
  }

  private static String snapshot(String capacity, String queues) {
    return "{'type':'SNAPSHOT','time':'2024-03-01T10:00:00Z','capacity':{'vcores':%s,'memoryMb':%<s,'gpu':%<s},'queues':[%s]}"
        .formatted(capacity, queues);
  }

  private static void assertAgreesWithReference(List<String> lines) {
    List<Event> events =
        lines.stream().map(line -> EventJson.parse(line.replace('\'', '"'))).toList();
    events.forEach(event -> EventRules.check(event, System.currentTimeMillis()));
    List<Query> queries = new ArrayList<>(Queries.WHOLE);
    queries.add(Query.ALL.between(Instant.parse("2024-03-01T10:04:00Z"), null));

    new Reference(events).verify(reportsOf(events), queries);
  }
}
