package io.tenantmeter.sources.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.sources.common.ClientTls;
import io.tenantmeter.sources.common.HttpStatusException;
import io.tenantmeter.sources.common.JsonClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The {@code metrics.k8s.io} API of one Kubernetes cluster. */
public final class PodMetrics {
  private static final String PATH = "/apis/metrics.k8s.io/v1beta1/pods";

  /** A pod's use in the {@code windowMs} that end at {@code timeMs}; null where not measured. */
  public record Sample(
      long timeMs, long windowMs, @Nullable Double cores, @Nullable Double memoryBytes) {}

  /** Gives a bearer token, or null for none. It is asked each time, since tokens are rotated. */
  @FunctionalInterface
  interface Token {
    @Nullable String get() throws IOException;

    static Token inFile(Path file) {
      return () -> new String(Kubeconfig.readFile(file), UTF_8);
    }
  }

  private final URI pods;
  private final JsonClient client;

  PodMetrics(URI server, SSLContext tls, Token token) {
    this.pods = URI.create(server + PATH);
    this.client =
        new JsonClient(
            tls, uri -> server.getAuthority().equals(uri.getAuthority()) ? bearer(token) : null);
  }

  /**
   * The cluster that this process runs in.
   *
   * @param directory holds the service account's {@code token} and {@code ca.crt}
   */
  public static PodMetrics ofServiceAccount(Path directory, Map<String, String> environment)
      throws IOException {
    String host = environment.get("KUBERNETES_SERVICE_HOST");
    String port = environment.get("KUBERNETES_SERVICE_PORT");
    if (host == null || port == null) {
      throw new IOException(
          "KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are not set, so this is not a pod;"
              + " outside the cluster, use a kubeconfig");
    }
    String authority = (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    return new PodMetrics(
        JsonClient.baseUri("https://" + authority),
        ClientTls.trusting(directory.resolve("ca.crt")),
        Token.inFile(directory.resolve("token")));
  }

  /** The cluster of a kubeconfig's context; null means its current one. */
  public static PodMetrics ofKubeconfig(Path file, @Nullable String context) throws IOException {
    return Kubeconfig.open(file, context);
  }

  /** The latest sample of each pod that has one, by {@code namespace/name}. */
  public Map<String, Sample> read() throws IOException {
    Map<String, Sample> samples = new HashMap<>();
    for (JsonNode pod : list()) {
      JsonNode metadata = pod.path("metadata");
      String name = metadata.path("namespace").asText() + "/" + metadata.path("name").asText();
      sample(pod).ifPresent(sample -> samples.put(name, sample));
    }
    return samples;
  }

  private JsonNode list() throws IOException {
    try {
      return client.get(pods).path("items");
    } catch (HttpStatusException e) {
      String hint =
          switch (e.status()) {
            case 401 -> "; the credentials were refused";
            case 403 -> "; the account needs `list` on `pods` in `metrics.k8s.io`";
            case 404, 503 -> "; is metrics-server running?";
            default -> "";
          };
      throw new IOException(e.getMessage() + hint, e);
    }
  }

  private static Optional<Sample> sample(JsonNode pod) {
    long windowMs = Quantities.durationMs(pod.path("window").asText());
    Double cores = sum(pod.path("containers"), "cpu");
    Double bytes = sum(pod.path("containers"), "memory");
    if (windowMs == 0 || (cores == null && bytes == null)) {
      return Optional.empty();
    }
    try {
      Instant time = OffsetDateTime.parse(pod.path("timestamp").asText()).toInstant();
      return Optional.of(new Sample(time.toEpochMilli(), windowMs, cores, bytes));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** Null unless every container of the pod was measured. */
  private static @Nullable Double sum(JsonNode containers, String resource) {
    double sum = 0;
    for (JsonNode container : containers) {
      Double amount = Quantities.amount(container.path("usage").path(resource).asText());
      if (amount == null) {
        return null;
      }
      sum += amount;
    }
    return containers.isEmpty() ? null : sum;
  }

  private static @Nullable String bearer(Token source) throws IOException {
    String token = source.get();
    if (token == null) {
      return null;
    }
    // The HTTP client's own complaint would quote the secret.
    if (!token.strip().matches("\\p{Graph}+")) {
      throw new IOException("the token is empty, or has spaces or characters outside ASCII");
    }
    return "Bearer " + token.strip();
  }
}
