package io.tenantmeter.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.testkit.Agreement;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClouderaRoutesTest {
  private static final String ROUTE =
      "/api/v18/clusters/Cluster%201/services/YARN-1/yarnUtilization";

  /** Four minutes around a Monday's midnight, using 2, 4, 8 and 2 of 20 vcores. */
  @AutoClose
  private static final TestServer SERVER =
      TestServer.of(
          TestServer.events(
              """
          {'type':'SNAPSHOT','cluster':'Cluster 1','time':'2026-03-02T23:58:00Z','capacity':{'vcores':20,'memoryMb':2000},'queues':[]}
          """
                  + sample("02T23:59", 2)
                  + sample("03T00:00", 4)
                  + sample("03T00:01", 8)
                  + sample("03T00:02", 2)));

  @Test
  void theClustersFieldsDescribeUse() {
    JsonNode expected =
        Agreement.parse(
            """
        {"avgCpuUtilization":4, "maxCpuUtilization":8, "avgCpuDailyPeak":6,
         "avgCpuUtilizationPercentage":20, "maxCpuUtilizationPercentage":40, "avgCpuDailyPeakPercentage":30,
         "avgMemoryUtilization":40, "maxMemoryUtilization":80, "avgMemoryDailyPeak":60,
         "avgMemoryUtilizationPercentage":2, "maxMemoryUtilizationPercentage":4, "avgMemoryDailyPeakPercentage":3,
         "errorMessage":null}
        """);
    JsonNode answer = SERVER.get(ROUTE).ok();
    Agreement.assertAgrees(ROUTE, expected, answer);
    assertThat(
            List.of(
                answer.get("maxCpuUtilizationTimestampMs").asLong(),
                answer.get("maxMemoryUtilizationTimestampMs").asLong()))
        .containsOnly(Instant.parse("2026-03-03T00:00:00Z").toEpochMilli());
  }

  @Test
  void itemsHoldExactlyTheSixteenFields() {
    JsonNode item = SERVER.get(ROUTE + "?tenantType=USER").ok().at("/tenantUtilizations/items/0");
    assertThat(item.get("tenantName").asText()).isEqualTo("u");
    assertThat(item.fieldNames())
        .toIterable()
        .hasSize(16)
        .filteredOn(name -> name.startsWith("avgYarn"))
        .hasSize(15);
  }

  @Test
  void takesParametersAsClouderasClientWritesThem() {
    String mondays =
        "?from=2026-03-01T00%3A00%3A00.123456&to=now&daysOfWeek=1&daysOfWeek=7&startHourOfDay=0&endHourOfDay=23";
    assertThat(SERVER.get(ROUTE + mondays).ok().get("avgCpuUtilization").asDouble()).isEqualTo(3);
  }

  @Test
  void timeWithNoEventsIsUnknown() {
    JsonNode answer = SERVER.get(ROUTE + "?month=2025-01").ok();
    assertThat(answer.get("avgCpuDailyPeak").isNull()).isTrue();
    assertThat(answer.get("errorMessage").asText()).contains("No events");
  }

  @Test
  void aClientFindsItsWayFromTheVersion() {
    String api = "/api/" + SERVER.get("/api/version").body();
    assertThat(SERVER.get(api + "/clusters").ok().at("/items/0/name").asText())
        .isEqualTo("Cluster 1");
    assertThat(
            SERVER
                .get(api + "/clusters/Cluster%201/services/y")
                .ok()
                .at("/clusterRef/clusterName")
                .asText())
        .isEqualTo("Cluster 1");
    SERVER.get(ROUTE.replace("v18", "v54")).ok();
    assertThat(SERVER.get(ROUTE.replace("v18", "v17")).error(404)).contains("v18");
    assertThat(SERVER.get(ROUTE.replace("Cluster%201", "x")).error(404))
        .contains("Unknown cluster");
  }

  private static String sample(String end, int vcores) {
    return "{'type':'USAGE','cluster':'Cluster 1','time':'2026-03-%s:00Z','containerId':'1','queue':'q','user':'u','vcores':10,'memoryMb':100,'periodMs':60000,'usedVcores':%s,'usedMemoryMb':%s}\n"
        .formatted(end, vcores, vcores * 10);
  }
}
