package io.tenantmeter.sources.yarn.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.sources.common.JsonClient;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Asks YARN's daemons.
 *
 * @param user the name to give a cluster with simple authentication that refuses anonymous readers
 * @param clock dates the answers
 */
public record YarnHttp(JsonClient client, @Nullable String user, Clock clock) {
  public YarnHttp(JsonClient client, @Nullable String user) {
    this(client, user, Clock.systemUTC());
  }

  public JsonClient.Answer get(URI base, String pathAndQuery) throws IOException {
    String separator = pathAndQuery.contains("?") ? "&" : "?";
    String name = user == null ? "" : separator + "user.name=" + URLEncoder.encode(user, UTF_8);
    return client.fetch(URI.create(base + pathAndQuery + name));
  }
}
