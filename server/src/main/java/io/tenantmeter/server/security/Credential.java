package io.tenantmeter.server.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.analysis.CommandFailure;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A password or a token, and what it opens.
 *
 * @param user null if the secret is a bearer token
 */
public record Credential(@Nullable String user, String secret, Access access) {
  public Credential {
    if (secret.isBlank()) {
      throw new CommandFailure("A password or token must not be empty");
    }
    if (user != null && (user.isBlank() || user.contains(":"))) {
      throw new CommandFailure("A credential's user must not be empty or hold a colon");
    }
    if (user == null && !secret.matches("[!-~]+")) {
      throw new CommandFailure("A token must be printable ASCII with no spaces");
    }
  }

  /** An unlimited credential for HTTP Basic. */
  public static Credential basic(String user, String password) {
    return new Credential(user, password, Access.ALL);
  }

  /** An unlimited bearer token. */
  public static Credential bearer(String token) {
    return new Credential(null, token, Access.ALL);
  }

  /** The value of the Authorization header that presents it. */
  public String authorization() {
    if (user == null) {
      return "Bearer " + secret;
    }
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + secret).getBytes(UTF_8));
  }

  /** Takes the same time however much of a guess is right. */
  boolean isPresentedBy(String header) {
    return MessageDigest.isEqual(comparable(header), comparable(authorization()));
  }

  /** The scheme's letter case is free. */
  private static byte[] comparable(String header) {
    String[] parts = header.strip().split(" +", 2);
    return (parts[0].toLowerCase(Locale.ROOT) + " " + parts[parts.length - 1]).getBytes(UTF_8);
  }

  @Override
  public String toString() {
    return user == null ? "a token" : "the password of " + user;
  }
}
