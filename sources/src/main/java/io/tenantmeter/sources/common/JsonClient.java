package io.tenantmeter.sources.common;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Gets JSON over HTTP or HTTPS, with limits on time and size. Safe for use by several threads. */
public final class JsonClient {
  private static final int MAX_REDIRECTS = 4;
  private static final int MAX_ANSWER_MB = 256;
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(60);

  /** Gives the Authorization header for a request, or null for none. */
  @FunctionalInterface
  public interface Credentials {
    Credentials NONE = uri -> null;

    /** Called again for the target of each redirect, so that a secret can stay with its host. */
    @Nullable String authorization(URI uri) throws IOException;
  }

  /** A body, and the address that gave it after any redirects. */
  public record Answer(URI uri, JsonNode body) {}

  private final HttpClient http;
  private final Credentials credentials;

  public JsonClient(SSLContext tls, Credentials credentials) {
    this.credentials = credentials;
    this.http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .sslContext(tls)
            .build();
  }

  /** Reads an address as people type it: the scheme defaults to http, and a last slash goes. */
  public static URI baseUri(String text) {
    String address = text.strip().replaceAll("/+$", "");
    try {
      URI uri = new URI(address.contains("://") ? address : "http://" + address);
      if (isHttp(uri)) {
        return uri;
      }
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException("'" + text + "' is not a URL: " + e.getReason(), e);
    }
    throw new IllegalArgumentException("'" + text + "' is not an http or https URL with a host");
  }

  public JsonNode get(URI uri) throws IOException {
    return fetch(uri).body();
  }

  /** Follows redirects, but never from HTTPS to HTTP. */
  public Answer fetch(URI first) throws IOException {
    URI uri = first;
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      HttpResponse<Void> response = send(uri, body);
      if (response.statusCode() / 100 == 2) {
        return new Answer(uri, parse(uri, body.toByteArray()));
      }
      uri = redirectTarget(uri, response);
    }
    throw new IOException(first + " redirects more than " + MAX_REDIRECTS + " times");
  }

  private HttpResponse<Void> send(URI uri, ByteArrayOutputStream body) throws IOException {
    HttpRequest.Builder request = HttpRequest.newBuilder(uri).header("Accept", "application/json");
    String authorization = credentials.authorization(uri);
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    // A request's own timeout ends at the headers; this one covers a body that stalls too.
    CompletableFuture<HttpResponse<Void>> exchange =
        http.sendAsync(
            request.build(),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                chunk -> chunk.ifPresent(bytes -> append(body, bytes))));
    try {
      return exchange.get(ANSWER_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new IOException("Cannot read " + uri + ": " + describe(e), e);
    } catch (TimeoutException e) {
      exchange.cancel(true);
      throw new IOException(uri + " gave no answer in " + ANSWER_TIMEOUT.toSeconds() + " s", e);
    } catch (InterruptedException e) {
      exchange.cancel(true);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while reading " + uri);
    }
  }

  private static void append(ByteArrayOutputStream body, byte[] bytes) {
    if (body.size() + bytes.length > MAX_ANSWER_MB << 20) {
      throw new IllegalStateException("the answer is over " + MAX_ANSWER_MB + " MB");
    }
    body.writeBytes(bytes);
  }

  private static JsonNode parse(URI uri, byte[] body) throws IOException {
    try {
      return JsonTrees.parse(body);
    } catch (JsonProcessingException e) {
      throw new IOException(uri + " did not answer with JSON; is it the right address?", e);
    }
  }

  private static URI redirectTarget(URI uri, HttpResponse<Void> response) throws IOException {
    int status = response.statusCode();
    String location = response.headers().firstValue("Location").orElse(null);
    if (status / 100 != 3 || location == null) {
      String challenge = response.headers().firstValue("WWW-Authenticate").orElse(null);
      throw new HttpStatusException(
          uri, status, challenge == null ? "" : " and asks for authentication: " + challenge);
    }
    try {
      URI target = uri.resolve(new URI(location));
      boolean downgrade = isHttps(uri) && !isHttps(target);
      if (isHttp(target) && !downgrade) {
        return target;
      }
    } catch (URISyntaxException e) {
      throw new IOException(uri + " redirects to '" + location + "', which is not a URL", e);
    }
    throw new HttpStatusException(uri, status, " with an unsafe redirect to " + location);
  }

  private static boolean isHttp(URI uri) {
    return uri.getHost() != null
        && uri.getPort() <= 0xFFFF
        && (isHttps(uri) || "http".equalsIgnoreCase(uri.getScheme()));
  }

  private static boolean isHttps(URI uri) {
    return "https".equalsIgnoreCase(uri.getScheme());
  }

  private static String describe(ExecutionException failure) {
    Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
    if (cause instanceof ConnectException) {
      return "cannot connect";
    }
    String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    return cause instanceof SSLException ? "TLS failed: " + message : message;
  }
}
