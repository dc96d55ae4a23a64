package io.tenantmeter.sources.kubernetes;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.tenantmeter.sources.common.ClientTls;
import io.tenantmeter.sources.common.JsonClient;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManager;
import org.jspecify.annotations.Nullable;

/** Reads the server and credentials of one context from a kubeconfig file. */
final class Kubeconfig {
  private static final List<String> UNSUPPORTED =
      List.of("insecure-skip-tls-verify", "proxy-url", "auth-provider", "username", "as");

  private final Path file;
  private final JsonNode root;

  private Kubeconfig(Path file, JsonNode root) {
    this.file = file;
    this.root = root;
  }

  static PodMetrics open(Path file, @Nullable String context) throws IOException {
    byte[] yaml = readFile(file);
    try {
      return new Kubeconfig(file, new YAMLMapper().readTree(yaml)).open(context);
    } catch (JsonProcessingException e) {
      // The parser's message quotes the line, which may hold a secret.
      String where = e.getLocation() == null ? "" : " near line " + e.getLocation().getLineNr();
      throw new IOException(file + " is not valid YAML" + where, e);
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  static byte[] readFile(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return in.readAllBytes();
    }
  }

  private PodMetrics open(@Nullable String wanted) throws IOException {
    String name = wanted == null ? root.path("current-context").asText("") : wanted;
    if (name.isEmpty()) {
      throw new IOException("it has no current-context, and no context was named");
    }
    JsonNode context = named("context", name);
    JsonNode cluster = named("cluster", context.path("cluster").asText(""));
    JsonNode user = named("user", context.path("user").asText(""));
    for (String setting : UNSUPPORTED) {
      if (isSet(cluster.path(setting)) || isSet(user.path(setting))) {
        throw new IOException(setting + " is not supported");
      }
    }
    URI server = JsonClient.baseUri(cluster.path("server").asText(""));
    return new PodMetrics(
        server,
        ClientTls.context(bytes(cluster, "certificate-authority"), keys(user)),
        token(user));
  }

  private JsonNode named(String kind, String name) throws IOException {
    List<String> names = new ArrayList<>();
    for (JsonNode entry : root.path(kind + "s")) {
      if (entry.path("name").asText().equals(name)) {
        return entry.path(kind);
      }
      names.add(entry.path("name").asText());
    }
    throw new IOException("no " + kind + " is named '" + name + "'; there are " + names);
  }

  private KeyManager @Nullable [] keys(JsonNode user) throws IOException {
    byte[] certificate = bytes(user, "client-certificate");
    byte[] key = bytes(user, "client-key");
    if (certificate == null && key == null) {
      return null;
    }
    if (certificate == null || key == null) {
      throw new IOException("client-certificate and client-key need each other");
    }
    return ClientKeys.of(certificate, key);
  }

  private PodMetrics.Token token(JsonNode user) {
    if (isSet(user.path("tokenFile"))) {
      return PodMetrics.Token.inFile(file.resolveSibling(user.path("tokenFile").asText()));
    }
    if (isSet(user.path("exec"))) {
      return new ExecPlugin(user.path("exec"), file);
    }
    return () -> isSet(user.path("token")) ? user.path("token").asText() : null;
  }

  /** A setting that is given inline in base64, or as a path from the kubeconfig's folder. */
  private byte @Nullable [] bytes(JsonNode section, String setting) throws IOException {
    JsonNode inline = section.path(setting + "-data");
    if (isSet(inline)) {
      return Base64.getMimeDecoder().decode(inline.asText());
    }
    JsonNode path = section.path(setting);
    return isSet(path) ? readFile(file.resolveSibling(path.asText())) : null;
  }

  private static boolean isSet(JsonNode value) {
    return value.isBoolean() ? value.asBoolean() : !value.isEmpty() || !value.asText("").isEmpty();
  }
}
