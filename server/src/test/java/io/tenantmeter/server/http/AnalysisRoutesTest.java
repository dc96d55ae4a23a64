package io.tenantmeter.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.server.security.Access;
import io.tenantmeter.server.security.Credential;
import io.tenantmeter.testkit.Script;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Bills, findings and the page's files over HTTP, at the example rates. */
class AnalysisRoutesTest {
  private static final String BILL = "/v1/clusters/default/chargeback";
  private static final String[] ADMIN = {"Authorization", "Bearer admin"};
  private static final String[] TEAM = {"Authorization", "Bearer team"};

  @AutoClose
  private static final TestServer SERVER =
      new TestServer(
              TestServer.config(
                  null,
                  Credential.bearer("admin"),
                  new Credential(null, "team", Access.only(List.of("a"), List.of()))),
              starvedByAHiddenQueue())
          .attach();

  private static List<Event> starvedByAHiddenQueue() {
    Script script = Script.lasting(10).cluster(10, 20, "{'name':'a'}", "{'name':'hidden'}");
    script.container("hidden", 9, 18).runs(0, 10);
    script.container("a", 1, 2).runs(0, 10);
    script.container("a", 1, 2).waits(0, 10);
    return script.events();
  }

  @Test
  void billsAtTheServersRatesOrAtPricesInTheRequest() {
    assertThat(SERVER.get(BILL, ADMIN).body()).contains("\"totalCost\":4.50", "\"USD\"");
    assertThat(SERVER.get(BILL + "?vcoreHour=1&memoryGbHour=0.5&currency=eur", ADMIN).body())
        .contains("\"totalCost\":200.00", "\"EUR\"");
  }

  @Test
  void aWrongOrMissingPriceIsNamed() {
    assertThat(SERVER.get(BILL + "?vcoreHour=1&currency=EUR", ADMIN).error(400))
        .contains("memoryGbHour");
    assertThat(
            SERVER.get(BILL + "?vcoreHour=1e999999&memoryGbHour=1&currency=EUR", ADMIN).error(400))
        .startsWith("vcoreHour must be");
  }

  @Test
  void csvIsADownload() {
    TestServer.Reply reply = SERVER.get(BILL + "?format=csv", ADMIN);

    assertThat(reply.header("Content-Disposition")).contains("default-chargeback.csv");
    assertThat(reply.body()).startsWith("tenantName,").contains("\r\nroot.a,tenant,");
  }

  @Test
  void aLimitedCredentialGetsItsOwnRowOfTheSameBill() {
    JsonNode own = SERVER.get(BILL, TEAM).ok();

    assertThat(own.get("tenants")).containsExactly(SERVER.get(BILL, ADMIN).ok().at("/tenants/0"));
    assertThat(own.get("idleCost").isNull()).isTrue();
    assertThat(own.get("totalCost").asDouble()).isEqualTo(0.45);
  }

  @Test
  void aLimitedCredentialLearnsThatItWasStarvedButNotByWhom() {
    String path = "/v1/clusters/default/findings";

    assertThat(SERVER.get(path, ADMIN).body()).contains("root.hidden (up to 10 h)");
    assertThat(SERVER.get(path, TEAM).body())
        .contains("BELOW_FAIR_SHARE", "Preemption for this queue")
        .doesNotContain("hidden");
  }

  @Test
  void servesThePagesOwnFilesAndNothingElseOfTheClassPath() {
    assertThat(SERVER.get("/?view=tenants", ADMIN).header("Content-Security-Policy"))
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe");
    for (String script : List.of("js/main.js", "uplot/uPlot.esm.js")) {
      assertThat(SERVER.get("/assets/" + script, ADMIN).header("Content-Type"))
          .startsWith("text/javascript");
    }
    for (String other : List.of("js/absent.js", "js/..%2Fcss%2Fbase.css", "uplot/uPlot.d.ts")) {
      SERVER.get("/assets/" + other, ADMIN).error(404);
    }
  }
}
