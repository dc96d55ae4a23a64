package io.tenantmeter.sources.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.sources.common.ClientTls;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.JsonClient;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.yarn.QueueNames;
import io.tenantmeter.sources.yarn.rest.ResourceManager;
import io.tenantmeter.sources.yarn.rest.SchedulerView;
import io.tenantmeter.sources.yarn.rest.YarnHttp;
import io.tenantmeter.testkit.Fuzz;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A damaged answer of the ResourceManager gives a snapshot, or an error that a poll survives. */
class SchedulerFuzzTest {
  private final Map<String, byte[]> answers = new ConcurrentHashMap<>();
  private HttpServer server;
  private ResourceManager resourceManager;

  @BeforeEach
  void serveTheRecordedAnswers() throws IOException {
    answers.put("scheduler", Samples.of("capacity-scheduler.json").get(0));
    answers.put("metrics", Samples.of("metrics.json").get(0));
    answers.put("apps", Samples.of("apps.json").get(0));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/ws/v1/cluster/", this::answer);
    server.start();
    YarnHttp http =
        new YarnHttp(new JsonClient(ClientTls.trusting(null), JsonClient.Credentials.NONE), null);
    resourceManager =
        new ResourceManager(
            http, List.of(URI.create("http://localhost:" + server.getAddress().getPort())));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource({
    "scheduler,fair-scheduler.json",
    "scheduler,capacity-scheduler.json",
    "metrics,metrics.json",
    "apps,apps.json"
  })
  void anOddValueNeverCostsTheSnapshot(String route, String sample) {
    Fuzz.run(
        Samples.of(sample),
        150,
        Set.of(IOException.class),
        input -> {
          answers.put(route, input);
          SchedulerView view = SchedulerView.read(resourceManager, new QueueNames(), new Notes());
          EventRules.check(view.snapshot(new Events("a")), System.currentTimeMillis());
        });
  }

  private void answer(HttpExchange exchange) throws IOException {
    String route = exchange.getRequestURI().getPath().replace("/ws/v1/cluster/", "");
    byte[] body = answers.getOrDefault(route, "{}".getBytes(UTF_8));
    try (exchange) {
      exchange.getResponseHeaders().add("Connection", "close");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
