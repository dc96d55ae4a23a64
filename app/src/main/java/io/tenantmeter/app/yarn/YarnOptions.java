package io.tenantmeter.app.yarn;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.sources.common.ClientTls;
import io.tenantmeter.sources.common.JsonClient;
import io.tenantmeter.sources.yarn.rest.Spnego;
import io.tenantmeter.sources.yarn.rest.YarnHttp;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where YARN is, and how to get in. */
final class YarnOptions {
  @Option(
      names = "--url",
      required = true,
      split = ",",
      paramLabel = "URL",
      description = "The ResourceManager, such as http://rm1:8088; with HA, all of them.")
  private List<String> urls;

  @Option(
      names = "--ca",
      paramLabel = "FILE",
      description = "PEM certificates to trust for YARN's TLS.")
  private @Nullable Path certificates;

  @Option(names = "--kerberos", description = "Use SPNEGO, with the ticket that kinit left.")
  private boolean kerberos;

  @Option(names = "--keytab", paramLabel = "FILE", description = "Use SPNEGO, with this keytab.")
  private @Nullable Path keytab;

  @Option(names = "--principal", paramLabel = "NAME", description = "Needed with --keytab.")
  private @Nullable String principal;

  @Option(names = "--krb5-conf", paramLabel = "FILE", description = "Default: /etc/krb5.conf.")
  private @Nullable Path krb5Conf;

  @Option(
      names = "--yarn-user",
      paramLabel = "NAME",
      description = "The user.name for a cluster with simple authentication.")
  private @Nullable String user;

  List<URI> addresses() {
    List<URI> addresses = OptionChecks.addresses("--url", urls);
    if (addresses.isEmpty()) {
      throw new CommandFailure("--url names no ResourceManager");
    }
    return addresses;
  }

  YarnHttp http() throws IOException {
    return new YarnHttp(new JsonClient(ClientTls.trusting(certificates), credentials()), user);
  }

  private JsonClient.Credentials credentials() {
    if (!kerberos && keytab == null && principal == null) {
      return JsonClient.Credentials.NONE;
    }
    OptionChecks.readable("--keytab", keytab);
    OptionChecks.readable("--krb5-conf", krb5Conf);
    if (keytab != null && principal == null) {
      throw new CommandFailure("--keytab needs --principal");
    }
    if (krb5Conf != null) {
      System.setProperty("java.security.krb5.conf", krb5Conf.toString());
    }
    return new Spnego(principal, keytab);
  }
}
