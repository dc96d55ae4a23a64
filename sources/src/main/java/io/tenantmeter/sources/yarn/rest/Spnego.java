package io.tenantmeter.sources.yarn.rest;

import io.tenantmeter.sources.common.JsonClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;
import org.jspecify.annotations.Nullable;

/** Kerberos over HTTP. Each request gets a token that is good only for {@code HTTP/its host}. */
public final class Spnego implements JsonClient.Credentials {
  private static final String SPNEGO_OID = "1.3.6.1.5.5.2";

  /** Well within a ticket's life, and soon enough to pick up a new kinit or keytab. */
  private static final Duration LOGIN_EVERY = Duration.ofMinutes(10);

  private final Map<String, String> loginOptions = new HashMap<>();
  private final String source;
  private @Nullable Subject subject;
  private Instant loggedInAt = Instant.MIN;

  /** Logs in from the keytab, or without one takes the ticket that {@code kinit} left. */
  public Spnego(@Nullable String principal, @Nullable Path keytab) {
    loginOptions.put("doNotPrompt", "true");
    loginOptions.put("refreshKrb5Config", "true");
    if (principal != null) {
      loginOptions.put("principal", principal);
    }
    if (keytab == null) {
      loginOptions.put("useTicketCache", "true");
      source = "the ticket cache (run kinit, or give --keytab and --principal)";
    } else {
      loginOptions.put("useKeyTab", "true");
      loginOptions.put("keyTab", keytab.toString());
      source = keytab + " as " + principal;
    }
  }

  @Override
  public String authorization(URI uri) throws IOException {
    PrivilegedExceptionAction<byte[]> token = () -> token(uri.getHost());
    try {
      return "Negotiate " + Base64.getEncoder().encodeToString(Subject.doAs(loggedIn(), token));
    } catch (PrivilegedActionException e) {
      forgetLogin();
      throw new IOException(
          "Cannot get a Kerberos ticket for HTTP/"
              + uri.getHost()
              + ": "
              + e.getException().getMessage(),
          e);
    }
  }

  private synchronized Subject loggedIn() throws IOException {
    if (subject == null || loggedInAt.plus(LOGIN_EVERY).isBefore(Instant.now())) {
      Subject fresh = new Subject();
      try {
        new LoginContext("tenantmeter", fresh, null, configuration()).login();
      } catch (LoginException e) {
        throw new IOException(
            "Cannot log in to Kerberos from "
                + source
                + ": "
                + String.valueOf(e.getMessage()).strip(),
            e);
      }
      subject = fresh;
      loggedInAt = Instant.now();
    }
    return subject;
  }

  private synchronized void forgetLogin() {
    subject = null;
  }

  private Configuration configuration() {
    return new Configuration() {
      @Override
      public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
        return new AppConfigurationEntry[] {
          new AppConfigurationEntry(
              "com.sun.security.auth.module.Krb5LoginModule",
              AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
              loginOptions)
        };
      }
    };
  }

  private static byte[] token(String host) throws GSSException {
    GSSManager manager = GSSManager.getInstance();
    GSSName service = manager.createName("HTTP@" + host, GSSName.NT_HOSTBASED_SERVICE);
    GSSContext context =
        manager.createContext(service, new Oid(SPNEGO_OID), null, GSSContext.DEFAULT_LIFETIME);
    try {
      return context.initSecContext(new byte[0], 0, 0);
    } finally {
      context.dispose();
    }
  }
}
