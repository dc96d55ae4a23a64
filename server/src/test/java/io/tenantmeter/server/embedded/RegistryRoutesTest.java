package io.tenantmeter.server.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.Javalin;
import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.serde.RegistryClient;
import io.tenantmeter.schemas.serde.RegistryConfig;
import io.tenantmeter.server.api.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryRoutesTest {
  private static final String LONG = "{\"schema\":\"\\\"long\\\"\"}";

  @TempDir Path directory;
  private final HttpClient http = HttpClient.newHttpClient();
  private Javalin server;
  private RegistryClient client;

  @BeforeEach
  void start() {
    RegistryRoutes routes =
        new RegistryRoutes(EmbeddedRegistry.open(directory.resolve("registry.json")));
    server = Javalin.create(setup -> routes.mount(setup.routes)).start("127.0.0.1", 0);
    client = new RegistryClient(Map.of(RegistryConfig.URL, url()));
  }

  @AfterEach
  void stop() {
    server.stop();
  }

  @Test
  void aSchemaHasOneIdHoweverItIsSpeltAndKeepsItAcrossARestart() throws Exception {
    int id = client.registerValues("a", ContainerEvent.getClassSchema());
    int next = client.register("a-value", "\"long\"");
    stop();
    start();
    assertThat(client.register("b-value", ContainerEvent.getClassSchema().toString()))
        .isEqualTo(id);
    assertThat(client.register("a-value", " {\"type\": \"long\"}"))
        .isEqualTo(next)
        .isNotEqualTo(id);
    assertThat(call("/subjects", null).toString()).isEqualTo("[\"a-value\",\"b-value\"]");
    assertThat(call("/subjects/a-value/versions", null).toString()).isEqualTo("[1,2]");
  }

  @Test
  void findsASchemaByVersionIdAndGuid() throws Exception {
    client.register("s", "\"int\"");
    JsonNode added = call("/subjects/s/versions?normalize=false", LONG);
    assertThat(call("/subjects/s/versions/latest", null)).isEqualTo(added);
    assertThat(call("/subjects/s", LONG)).isEqualTo(added);
    assertThat(call("/subjects/s/versions/1", null).path("schema").asText()).isEqualTo("\"int\"");
    assertThat(client.schemaById(added.path("id").asInt())).isEqualTo("\"long\"");
    assertThat(client.schemaByGuid(UUID.fromString(added.path("guid").asText())))
        .isEqualTo("\"long\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /subjects/other/versions/latest   |                                          | 40401
          /subjects/other                   | {"schema":"\\"int\\""}                   | 40401
          /subjects/s/versions/2            |                                          | 40402
          /subjects/s                       | {"schema":"\\"long\\""}                  | 40403
          /schemas/ids/99999999999          |                                          | 40403
          /schemas/guids/x                  |                                          | 40403
          /associations/resources/-/topic   |                                          | 404
          /subjects/s/versions              | {"schema":"{"}                           | 42201
          /subjects/s/versions              | {"schema":"{}","schemaType":"JSON"}      | 42201
          /subjects/s/versions              | []                                       | 42201
          /subjects/s/versions              | oops                                     | 42201
          """)
  void errorsHaveConfluentsCodes(String path, String body, int code) throws Exception {
    client.register("s", "\"int\"");
    assertThat(call(path, body).path("error_code").asInt()).isEqualTo(code);
  }

  @Test
  void refusesAFileThatIsDamagedOrOfAnotherFormat() throws IOException {
    Path file = directory.resolve("other.json");
    for (String text : List.of("{\"format\":1,\"vers", "{\"format\":2,\"versions\":[]}")) {
      Files.writeString(file, text);
      assertThatThrownBy(() -> EmbeddedRegistry.open(file))
          .isInstanceOf(CommandFailure.class)
          .hasMessageContaining(file.toString());
    }
  }

  private String url() {
    return "http://127.0.0.1:" + server.port() + RegistryRoutes.PATH;
  }

  private JsonNode call(String path, String body) throws Exception {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + path));
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body));
    }
    HttpResponse<String> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    JsonNode answer = Json.MAPPER.readTree(response.body());
    assertThat(answer.path("error_code").asText("200")).startsWith("" + response.statusCode());
    return answer;
  }
}
