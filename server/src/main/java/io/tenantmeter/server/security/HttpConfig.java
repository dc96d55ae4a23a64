package io.tenantmeter.server.security;

import io.tenantmeter.analysis.CommandFailure;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the HTTP server needs. One that would be open to the network by accident cannot be made.
 *
 * @param host the address to bind
 * @param port 0 takes any free one
 * @param credentials empty for none
 * @param allowAnonymous whether it may bind beyond loopback with no credentials
 * @param allowedHosts more host names that a server with no credentials answers to
 * @param requestTimeout how long a query may take
 */
public record HttpConfig(
    String host,
    int port,
    List<Credential> credentials,
    boolean allowAnonymous,
    @Nullable ServerTls tls,
    Set<String> allowedHosts,
    Duration requestTimeout) {
  public static final Duration DEFAULT_REQUEST_TIMEOUT = Duration.ofSeconds(60);

  public HttpConfig {
    credentials = List.copyOf(credentials);
    allowedHosts = Set.copyOf(allowedHosts);
    if (credentials.isEmpty() && !allowAnonymous && !isLoopback(host)) {
      throw new CommandFailure(
          "Binding to "
              + host
              + " opens the server to the network: set credentials (--auth-file, --auth-token,"
              + " or --auth-user and --auth-password), or opt out with --allow-anonymous");
    }
    if (!credentials.isEmpty() && credentials.stream().allMatch(each -> each.access().limited())) {
      throw new CommandFailure(
          "Every credential is limited to some tenants; add one with no limit, which publishers and instances need");
    }
    if (credentials.stream().map(Credential::authorization).distinct().count()
        < credentials.size()) {
      throw new CommandFailure("The same token, or the same user and password, is given twice");
    }
    if (requestTimeout.isNegative() || requestTimeout.isZero()) {
      throw new CommandFailure("The request timeout must be above zero");
    }
  }

  /** The default: this machine only, with no credentials. */
  public static HttpConfig loopback(int port) {
    return new HttpConfig(
        "127.0.0.1", port, List.of(), false, null, Set.of(), DEFAULT_REQUEST_TIMEOUT);
  }

  /** The Authorization header of the server's own calls: its first unlimited credential. */
  public @Nullable String ownAuthorization() {
    return credentials.stream()
        .filter(each -> !each.access().limited())
        .findFirst()
        .map(Credential::authorization)
        .orElse(null);
  }

  static boolean isLoopback(String host) {
    try {
      return InetAddress.getByName(host).isLoopbackAddress();
    } catch (UnknownHostException e) {
      throw new CommandFailure("Cannot bind to " + host + ": no such host", e);
    }
  }
}
