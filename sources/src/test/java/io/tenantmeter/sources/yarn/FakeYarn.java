package io.tenantmeter.sources.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tenantmeter.sources.common.ClientTls;
import io.tenantmeter.sources.common.JsonClient;
import io.tenantmeter.sources.yarn.rest.ResourceManager;
import io.tenantmeter.sources.yarn.rest.YarnHttp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A daemon on loopback that gives the answers it was told to, and a clock that a test sets. */
public final class FakeYarn implements AutoCloseable {
  public static final String API = "/ws/v1/cluster";

  private final HttpServer server;
  private final Map<String, String> answers = new ConcurrentHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile int status = 200;
  private volatile String redirectTo;
  private volatile long nowMs = System.currentTimeMillis();

  static {
    // Without it each small answer waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  public FakeYarn() throws IOException {
    this(HttpServer.create());
  }

  public FakeYarn(HttpServer unbound) throws IOException {
    server = unbound;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  /** JSON may be written with single quotes. */
  public FakeYarn put(String path, String json) {
    answers.put(path, json.contains("\"") ? json : json.replace('\'', '"'));
    return this;
  }

  /** Gives what one source answered in a poll, but for its list of nodes, which are not ours. */
  public void show(Recording.Poll poll, String source) {
    nowMs = poll.timeMs();
    poll.answers()
        .forEach(
            (key, body) -> {
              if (key.startsWith(source + " ") && !key.endsWith("/nodes")) {
                answers.put(key.substring(source.length() + 1).replaceFirst("\\?.*", ""), body);
              }
            });
  }

  /** Answers everything with this status, and for a redirect with the same path elsewhere. */
  public void answerWith(int newStatus, URI target) {
    status = newStatus;
    redirectTo = target == null ? null : target.toString();
  }

  public void setNow(long timeMs) {
    nowMs = timeMs;
  }

  public List<String> requests() {
    return requests;
  }

  public YarnHttp http() throws IOException {
    Clock clock = ((InstantSource) () -> Instant.ofEpochMilli(nowMs)).withZone(ZoneOffset.UTC);
    return new YarnHttp(
        new JsonClient(ClientTls.trusting(null), JsonClient.Credentials.NONE), null, clock);
  }

  public ResourceManager resourceManager() throws IOException {
    return new ResourceManager(http(), List.of(uri()));
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(exchange.getRequestURI().toString());
      String body = answers.get(exchange.getRequestURI().getPath());
      if (redirectTo != null) {
        exchange.getResponseHeaders().add("Location", redirectTo + exchange.getRequestURI());
      }
      if (status != 200 || body == null) {
        exchange.sendResponseHeaders(status == 200 ? 404 : status, -1);
        return;
      }
      byte[] bytes = body.getBytes(UTF_8);
      exchange.sendResponseHeaders(200, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
