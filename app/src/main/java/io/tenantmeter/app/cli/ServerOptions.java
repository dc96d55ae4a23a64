package io.tenantmeter.app.cli;

import io.tenantmeter.app.settings.Setting;
import io.tenantmeter.app.settings.Settings;
import io.tenantmeter.app.settings.SettingsOptions;
import io.tenantmeter.schemas.serde.RegistryConfig;
import io.tenantmeter.server.client.ServerClient;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Which server a command talks to, and as whom. */
public final class ServerOptions {
  private static final String SERVER = "--server";
  private static final Duration TIMEOUT = Duration.ofMinutes(11);
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Setting
  @Option(
      names = SERVER,
      paramLabel = "URL",
      description = "The server (default: http://127.0.0.1:7180).")
  private String url = "http://127.0.0.1:7180";

  @Setting
  @Option(names = "--server-user", paramLabel = "NAME", description = "For Basic authentication.")
  private @Nullable String user;

  @Setting
  @Option(
      names = "--server-password",
      paramLabel = "TEXT",
      description = "Safer as $TENANTMETER_SERVER_PASSWORD.")
  private String password = "";

  @Setting
  @Option(
      names = "--server-token",
      paramLabel = "TEXT",
      description = "A bearer token. Safer as $TENANTMETER_SERVER_TOKEN.")
  private @Nullable String token;

  @Setting
  @Option(
      names = "--server-ca",
      paramLabel = "FILE",
      description = "PEM certificates to trust for the server's TLS.")
  private @Nullable Path certificates;

  @Mixin private SettingsOptions settings = new SettingsOptions();

  /** Whether {@code --server} is on the command line itself. */
  public boolean given() {
    return command.commandLine().getParseResult().hasMatchedOption(SERVER);
  }

  /** Waits up to a minute for a server that is starting or rebalancing. */
  public ServerClient client() {
    HttpClient.Builder http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT);
    // The server and its embedded registry share a port, so they share the way in too.
    RegistryConfig access = new RegistryConfig(registryProperties());
    if (certificates != null) {
      http.sslContext(access.sslContext());
    }
    String authorization = access.authorization(address());
    Map<String, String> headers =
        authorization == null ? Map.of() : Map.of("Authorization", authorization);
    return new ServerClient(
            RegistryConfig.withoutUserInfo(address()), http.build(), headers, TIMEOUT)
        .withPatience(PATIENCE);
  }

  Settings settings() {
    return settings.settings();
  }

  /** What a client of the server's embedded registry needs. */
  Map<String, String> registryProperties() {
    Map<String, String> properties = new HashMap<>();
    properties.put(RegistryConfig.URL, address() + "/registry");
    if (token != null) {
      properties.put(RegistryConfig.BEARER_TOKEN, token);
    } else if (user != null) {
      properties.put(RegistryConfig.USER_INFO, user + ":" + password);
    }
    if (certificates != null) {
      properties.put("schema.registry.ssl.truststore.type", "PEM");
      properties.put("schema.registry.ssl.truststore.location", certificates.toString());
    }
    return properties;
  }

  private URI address() {
    return RegistryConfig.httpUrl(SERVER, url.contains("://") ? url : "http://" + url);
  }
}
