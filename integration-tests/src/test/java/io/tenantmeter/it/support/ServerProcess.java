package io.tenantmeter.it.support;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.server.client.ServerClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code serve} in a process of its own, on free ports. Closing it kills it. */
public final class ServerProcess implements AutoCloseable {
  private static final Pattern URL = Pattern.compile("Web page and API +(\\S+)\\R");
  private static final Pattern KAFKA = Pattern.compile("Kafka +(\\S+)\\R");
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Function<List<String>, ProcessBuilder> command;
  private final List<String> arguments;
  private final boolean embedded;
  private ChildProcess process;
  private URI url;
  private String bootstrapServers;

  private ServerProcess(
      Function<List<String>, ProcessBuilder> command,
      Path dataDir,
      boolean embedded,
      List<String> more) {
    this.command = command;
    this.embedded = embedded;
    arguments = new ArrayList<>(List.of("serve", "--data-dir", dataDir.toString()));
    arguments.addAll(more);
    launch(0, "0");
  }

  /** With its own broker and registry. Returns once it has printed its addresses. */
  public static ServerProcess embedded(Path dataDir, String... more) {
    return embedded(Product::command, dataDir, more);
  }

  /** The same through another launcher, which makes a command from the arguments. */
  public static ServerProcess embedded(
      Function<List<String>, ProcessBuilder> command, Path dataDir, String... more) {
    return new ServerProcess(command, dataDir, true, List.of(more));
  }

  /** On a fixture's broker and registry. Instances with the same prefix work together. */
  public static ServerProcess external(
      KafkaFixture kafka, String prefix, Path dataDir, String... more) {
    return external(
        Product::command,
        dataDir,
        Stream.concat(kafka.arguments(prefix).stream(), Stream.of(more)).toList());
  }

  /** On the broker and registry that the arguments or the command's environment name. */
  public static ServerProcess external(
      Function<List<String>, ProcessBuilder> command, Path dataDir, List<String> more) {
    return new ServerProcess(command, dataDir, false, more);
  }

  /** Without a trailing slash. */
  public String url() {
    return url.toString();
  }

  public String bootstrapServers() {
    return bootstrapServers;
  }

  public ChildProcess process() {
    return process;
  }

  /** One GET, whatever its status. */
  public HttpResponse<String> get(String pathAndQuery) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + pathAndQuery))
            .timeout(ChildProcess.PATIENCE)
            .build();
    try {
      return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** A client that waits out 503s. */
  public ServerClient client() {
    return new ServerClient(url, HTTP, Map.of(), ChildProcess.PATIENCE)
        .withPatience(ChildProcess.PATIENCE);
  }

  /** The body of a GET that must succeed. */
  public JsonNode json(String pathAndQuery) {
    return client().get(pathAndQuery, JsonNode.class);
  }

  /** Runs {@code publish --wait}, which must succeed. */
  public void publish(Path... files) {
    List<String> publish = new ArrayList<>(List.of("publish", "--wait", "--server", url()));
    Stream.of(files).forEach(file -> publish.add(file.toString()));
    ChildProcess.run(command.apply(publish), "").successfulOut();
  }

  /** Returns once reports include all that is on the input topics now. */
  public void sync() {
    client().post("/v1/sync?timeoutSeconds=10", JsonNode.class);
  }

  public void awaitReady() {
    await().atMost(ChildProcess.PATIENCE).until(() -> get("/health/ready").statusCode() == 200);
  }

  /** Sends SIGTERM and waits for the end. */
  public ChildProcess.Result stop() {
    return process.stop();
  }

  /** Sends SIGKILL and waits for the end. */
  public ChildProcess.Result kill() {
    return process.kill();
  }

  /** Starts it again, on the same ports and data, after {@link #stop} or {@link #kill}. */
  public void restart() {
    process.close();
    launch(url.getPort(), bootstrapServers.substring(bootstrapServers.lastIndexOf(':') + 1));
  }

  @Override
  public void close() {
    process.close();
  }

  private void launch(int port, String kafkaPort) {
    List<String> all = new ArrayList<>(arguments);
    all.addAll(List.of("--port", Integer.toString(port)));
    if (embedded) {
      all.addAll(List.of("--kafka-port", kafkaPort));
    }
    process = ChildProcess.start(command.apply(all));
    url = URI.create(process.awaitOutput(URL).group(1));
    bootstrapServers = process.awaitOutput(KAFKA).group(1);
  }
}
