package io.tenantmeter.server.embedded;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.router.JavalinDefaultRoutingApi;
import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.schemas.RegistryUnavailableException;
import io.tenantmeter.server.api.Json;
import io.tenantmeter.server.embedded.EmbeddedRegistry.RefusedSchema;
import io.tenantmeter.server.embedded.EmbeddedRegistry.Version;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The part of Confluent's Schema Registry API that serializers and deserializers call. */
public final class RegistryRoutes {
  /** Where a server mounts them. */
  public static final String PATH = "/registry";

  private static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";

  private record Problem(@JsonProperty("error_code") int errorCode, String message) {
    /** Confluent's codes start with their HTTP status. */
    int status() {
      return errorCode < 1000 ? errorCode : errorCode / 100;
    }
  }

  private record SchemaOnly(int id, String guid, String schema) {}

  private record Use(String subject, int version) {}

  private record Config(String compatibilityLevel) {}

  private static final Problem NO_ROUTE = new Problem(404, "HTTP 404 Not Found");
  private static final Problem NO_SUBJECT = new Problem(40401, "Subject not found.");
  private static final Problem NO_VERSION = new Problem(40402, "Version not found.");
  private static final Problem NO_SCHEMA = new Problem(40403, "Schema not found.");

  private final EmbeddedRegistry registry;

  public RegistryRoutes(EmbeddedRegistry registry) {
    this.registry = registry;
  }

  /** Adds the routes under {@link #PATH}. */
  public void mount(JavalinDefaultRoutingApi routes) {
    get(routes, "", call -> Map.of());
    get(routes, "/config", call -> new Config("NONE"));
    get(routes, "/config/{subject}", call -> new Config("NONE"));
    get(routes, "/schemas/types", call -> List.of("AVRO"));
    get(routes, "/schemas/ids/{id}", call -> schema(hasId(call)));
    get(routes, "/schemas/ids/{id}/versions", this::uses);
    get(routes, "/schemas/guids/{guid}", call -> schema(hasGuid(call)));
    get(routes, "/subjects", call -> subjects());
    get(routes, "/subjects/{subject}/versions", this::versionNumbers);
    get(routes, "/subjects/{subject}/versions/{version}", this::version);
    add(routes, HandlerType.POST, "/subjects/{subject}", this::lookUp);
    add(routes, HandlerType.POST, "/subjects/{subject}/versions", this::register);
    // Recent clients first ask for /associations, and go on only after this answer.
    for (HandlerType method :
        List.of(HandlerType.GET, HandlerType.POST, HandlerType.PUT, HandlerType.DELETE)) {
      add(routes, method, "/*", call -> NO_ROUTE);
    }
  }

  private static void get(
      JavalinDefaultRoutingApi routes, String path, Function<Context, Object> route) {
    add(routes, HandlerType.GET, path, route);
  }

  private static void add(
      JavalinDefaultRoutingApi routes,
      HandlerType method,
      String path,
      Function<Context, Object> route) {
    routes.addHttpHandler(
        method,
        PATH + path,
        call -> {
          Object answer = answer(route, call);
          call.status(answer instanceof Problem problem ? problem.status() : 200)
              .contentType(CONTENT_TYPE)
              .result(Json.MAPPER.writeValueAsBytes(answer));
        });
  }

  private static Object answer(Function<Context, Object> route, Context call) {
    try {
      return route.apply(call);
    } catch (RefusedSchema e) {
      return new Problem(42201, CommandFailure.rootMessage(e));
    } catch (RegistryUnavailableException e) {
      return new Problem(50001, CommandFailure.rootMessage(e));
    }
  }

  private Object schema(Predicate<Version> wanted) {
    return registry
        .first(wanted)
        .<Object>map(found -> new SchemaOnly(found.id(), found.guid(), found.schema()))
        .orElse(NO_SCHEMA);
  }

  private Object uses(Context call) {
    List<Use> uses =
        registry.versions().stream()
            .filter(hasId(call))
            .map(each -> new Use(each.subject(), each.version()))
            .toList();
    return uses.isEmpty() ? NO_SCHEMA : uses;
  }

  private List<String> subjects() {
    return registry.versions().stream().map(Version::subject).distinct().sorted().toList();
  }

  private Object versionNumbers(Context call) {
    List<Version> versions = versionsOf(call);
    return versions.isEmpty() ? NO_SUBJECT : versions.stream().map(Version::version).toList();
  }

  private Object version(Context call) {
    List<Version> versions = versionsOf(call);
    if (versions.isEmpty()) {
      return NO_SUBJECT;
    }
    String wanted = call.pathParam("version");
    if (wanted.equals("latest") || wanted.equals("-1")) {
      return versions.get(versions.size() - 1);
    }
    return versions.stream()
        .filter(each -> Integer.toString(each.version()).equals(wanted))
        .<Object>map(each -> each)
        .findFirst()
        .orElse(NO_VERSION);
  }

  private Object lookUp(Context call) {
    if (versionsOf(call).isEmpty()) {
      return NO_SUBJECT;
    }
    Optional<Version> found = registry.find(call.pathParam("subject"), schemaIn(call));
    return found.isPresent() ? found.get() : NO_SCHEMA;
  }

  private Version register(Context call) {
    return registry.add(call.pathParam("subject"), schemaIn(call));
  }

  private List<Version> versionsOf(Context call) {
    String subject = call.pathParam("subject");
    return registry.versions().stream().filter(each -> each.subject().equals(subject)).toList();
  }

  private static Predicate<Version> hasId(Context call) {
    return each -> Integer.toString(each.id()).equals(call.pathParam("id"));
  }

  private static Predicate<Version> hasGuid(Context call) {
    return each -> each.guid().equalsIgnoreCase(call.pathParam("guid"));
  }

  private static String schemaIn(Context call) {
    JsonNode body;
    try {
      body = Json.MAPPER.readTree(call.bodyAsBytes());
    } catch (IOException e) {
      throw new RefusedSchema("The request's body is not JSON");
    }
    if (!body.path("schemaType").asText("AVRO").equals("AVRO")
        || !body.path("references").isEmpty()) {
      throw new RefusedSchema("The embedded registry takes only Avro schemas, with no references");
    }
    if (!body.path("schema").isTextual()) {
      throw new RefusedSchema(
          "The request needs the field \"schema\", with the schema as a string");
    }
    return body.path("schema").textValue();
  }
}
