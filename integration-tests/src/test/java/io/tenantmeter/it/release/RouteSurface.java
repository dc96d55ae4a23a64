package io.tenantmeter.it.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.testkit.Agreement;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Every route, with the status, media type and JSON fields that a running server answers with. */
final class RouteSurface {
  static final String FILE = "routes.txt";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final SurfaceListing listing = new SurfaceListing();
  private final Map<String, String> segments =
      new HashMap<>(
          Map.of(
              "{cluster}", "example",
              "{version}", "v19",
              "{service}", "yarn",
              "{subject}", TopicNames.DEFAULT.containerEvents() + "-value",
              "{number}", "1"));
  private final ServerProcess server;

  private RouteSurface(ServerProcess server) {
    this.server = server;
  }

  static SurfaceListing list(Path dataDir) throws IOException, InterruptedException {
    String rates = SurfaceListing.FOLDER.resolve("rates.yaml").toString();
    try (ServerProcess server =
        ServerProcess.embedded(dataDir, "--partitions=1", "--rates", rates)) {
      server.awaitReady();
      server.publish(SurfaceListing.FOLDER.resolve("events.jsonl"));
      return new RouteSurface(server).callAll();
    }
  }

  private SurfaceListing callAll() throws IOException, InterruptedException {
    JsonNode version =
        Agreement.parse(server.get(fill("/registry/subjects/{subject}/versions/{number}")).body());
    segments.put("{id}", version.path("id").asText("none"));
    segments.put("{guid}", version.path("guid").asText("none"));
    String schema =
        new ObjectMapper().writeValueAsString(Map.of("schema", version.path("schema").asText()));
    String openApi = server.get("/openapi.yaml").body();

    for (String line : Files.readAllLines(SurfaceListing.FOLDER.resolve("requests.txt"))) {
      if (!line.isBlank() && !line.startsWith("#")) {
        call(line, line.startsWith("POST /registry") ? schema : "");
      }
    }
    addParameters(new YAMLMapper().readTree(openApi));
    return listing;
  }

  private void call(String line, String body) throws IOException, InterruptedException {
    int space = line.indexOf(' ');
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server.url() + fill(line.substring(space + 1))))
            .method(line.substring(0, space), HttpRequest.BodyPublishers.ofString(body))
            .timeout(ChildProcess.PATIENCE)
            .build();
    HttpResponse<String> answer = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    String route = line.replaceFirst("\\?.*", "");
    String type = answer.headers().firstValue("Content-Type").orElse("").replaceFirst(";.*", "");
    listing.add(route, answer.statusCode() + " " + type);
    if (type.endsWith("json")) {
      addFields(route, answer.statusCode() + " $", Agreement.parse(answer.body()));
    }
  }

  private void addFields(String route, String path, JsonNode node) {
    String type = node.getNodeType().name().toLowerCase(Locale.ROOT);
    listing.add(route, node.isNull() ? path : path + ": " + type);
    if (node.isArray()) {
      node.forEach(element -> addFields(route, path + "[]", element));
    } else {
      node.properties()
          .forEach(each -> addFields(route, path + "." + each.getKey(), each.getValue()));
    }
  }

  /** From the server's own description, which also brings in the routes that were not called. */
  private void addParameters(JsonNode openApi) {
    for (Map.Entry<String, JsonNode> path : openApi.path("paths").properties()) {
      for (Map.Entry<String, JsonNode> method : path.getValue().properties()) {
        String route = method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey();
        listing.add(route);
        for (JsonNode stated : method.getValue().path("parameters")) {
          JsonNode parameter =
              stated.has("$ref") ? openApi.at(stated.path("$ref").asText().substring(1)) : stated;
          if (parameter.path("in").asText().equals("query")) {
            listing.add(route, "takes " + parameter.path("name").asText());
          }
        }
      }
    }
  }

  private String fill(String template) {
    String filled = template;
    for (Map.Entry<String, String> segment : segments.entrySet()) {
      filled = filled.replace(segment.getKey(), segment.getValue());
    }
    return filled;
  }
}
