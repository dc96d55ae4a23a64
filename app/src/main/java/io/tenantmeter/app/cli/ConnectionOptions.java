package io.tenantmeter.app.cli;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.app.settings.ClientProperties;
import io.tenantmeter.app.settings.Settings;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.serde.RegistryConfig;
import io.tenantmeter.server.client.Endpoints;
import io.tenantmeter.server.client.KafkaEventSink;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Mixin;

/** How a command finds the topics: from a server, or as it is told. */
public final class ConnectionOptions {
  /** The part of a server's {@code /v1/connection} that is needed here. */
  private record Advertised(String bootstrapServers, String schemaRegistry, String topicPrefix) {}

  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private KafkaOptions kafka = new KafkaOptions();

  public ServerOptions server() {
    return server;
  }

  /** Asks the server for what the options leave out. */
  public Endpoints endpoints() {
    Advertised advertised = advertised();
    Settings settings = server.settings();
    String registryUrl =
        Objects.requireNonNullElse(kafka.schemaRegistry(), advertised.schemaRegistry());
    Map<String, String> registry = new HashMap<>(Map.of(RegistryConfig.URL, registryUrl));
    // The server's credentials go to its own registry and to no other.
    if (registryUrl.equals("/registry")
        || registryUrl.equals(server.client().base() + "/registry")) {
      registry.putAll(server.registryProperties());
    }
    registry.putAll(settings.properties(ClientProperties.REGISTRY));
    return new Endpoints(
        KafkaOptions.kafkaProperties(
            settings,
            Objects.requireNonNullElse(kafka.bootstrapServers(), advertised.bootstrapServers())),
        registry,
        kafka.topicsOr(new TopicNames(advertised.topicPrefix())));
  }

  /**
   * A sink that connects on first use, and again after a failure. What may pass, such as a server
   * or broker that is away, is an {@link IOException}.
   */
  public KafkaEventSink sink() {
    return new KafkaEventSink(this::endpoints, kafka.valueSerializer());
  }

  /** Fails unless a server answers and its topics are the ones that {@link #sink} writes to. */
  public void checkServerReadsTopics() {
    String theirs = askServer().topicPrefix();
    String ours = endpoints().topics().prefix();
    if (!theirs.equals(ours)) {
      throw new CommandFailure(
          "The server reads the topics %s*, not %s*; see --topic-prefix".formatted(theirs, ours));
    }
  }

  private Advertised askServer() {
    return server.client().get("/v1/connection", Advertised.class);
  }

  private Advertised advertised() {
    String brokers = kafka.bootstrapServers();
    String registry = kafka.schemaRegistry();
    return brokers != null && registry != null && !server.given()
        ? new Advertised(brokers, registry, TopicNames.DEFAULT.prefix())
        : askServer();
  }
}
