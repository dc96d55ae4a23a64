package io.tenantmeter.sources.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.tenantmeter.sources.common.ClientTls;
import io.tenantmeter.testkit.Fuzz;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way to log in, against a loopback API server with TLS. */
class CredentialsTest {
  @TempDir static Path directory;

  /** For each request: its Authorization header, or else the client certificate's name. */
  private final List<String> callers = new CopyOnWriteArrayList<>();

  private HttpsServer server;

  @BeforeAll
  static void makeKeys() throws Exception {
    for (String algorithm : List.of("RSA", "EC")) {
      Path file = directory.resolve(algorithm + ".p12");
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      command.addAll(
          List.of(
              "-genkeypair", "-alias", "key", "-keyalg", algorithm, "-dname", "CN=" + algorithm));
      command.addAll(
          List.of(
              "-ext", "san=ip:127.0.0.1", "-keystore", file.toString(), "-storepass", "secret"));
      assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
      KeyStore store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
      byte[] pkcs8 = store.getKey("key", "secret".toCharArray()).getEncoded();
      pem(algorithm + ".crt", "CERTIFICATE", store.getCertificate("key").getEncoded());
      pem(algorithm + ".pkcs8", "PRIVATE KEY", pkcs8);
      // The older forms are what follows PKCS #8's header, whose length the algorithm fixes.
      int header = algorithm.equals("RSA") ? 26 : 28;
      pem(
          algorithm + ".key",
          algorithm + " PRIVATE KEY",
          Arrays.copyOfRange(pkcs8, header, pkcs8.length));
    }
    Files.copy(directory.resolve("RSA.crt"), directory.resolve("ca.crt"));
  }

  @BeforeEach
  void start() throws IOException {
    SSLContext tls =
        ClientTls.context(
            (text("RSA.crt") + text("EC.crt")).getBytes(UTF_8),
            ClientKeys.of(text("RSA.crt").getBytes(UTF_8), text("RSA.pkcs8").getBytes(UTF_8)));
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(tls) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters wanted = tls.getDefaultSSLParameters();
            wanted.setWantClientAuth(true);
            parameters.setSSLParameters(wanted);
          }
        });
    server.createContext(
        "/apis/metrics.k8s.io/v1beta1/pods", exchange -> answer((HttpsExchange) exchange));
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aServiceAccountsTokenIsReadAgainForEachRequest() throws IOException {
    PodMetrics metrics =
        PodMetrics.ofServiceAccount(
            directory,
            Map.of(
                "KUBERNETES_SERVICE_HOST",
                "127.0.0.1",
                "KUBERNETES_SERVICE_PORT",
                "" + server.getAddress().getPort()));
    for (String token : List.of("first\n", "second")) {
      Files.writeString(directory.resolve("token"), token);
      metrics.read();
    }
    assertThat(callers).containsExactly("Bearer first", "Bearer second");
  }

  @Test
  void outsideAPodThereIsNoServiceAccount() {
    assertThatThrownBy(() -> PodMetrics.ofServiceAccount(directory, Map.of()))
        .hasMessageContaining("not a pod");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "token: abc | Bearer abc",
        "client-certificate: RSA.crt, client-key: RSA.key | CN=RSA",
        "client-certificate: EC.crt, client-key: EC.key | CN=EC",
        "client-certificate: EC.crt, client-key: EC.pkcs8 | CN=EC"
      })
  void aKubeconfigsUserLogsIn(String user, String caller) throws IOException {
    PodMetrics.ofKubeconfig(kubeconfig(user), null).read();
    assertThat(callers).containsExactly(caller);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anExecPluginsTokenIsKeptUntilItExpires() throws IOException {
    Path credential = directory.resolve("credential.json");
    PodMetrics metrics =
        PodMetrics.ofKubeconfig(
            kubeconfig("exec: {command: cat, args: ['" + credential + "']}"), null);
    for (int year : List.of(2001, 2999, 2998)) {
      Files.writeString(
          credential,
          "{\"status\":{\"token\":\"t%d\",\"expirationTimestamp\":\"%d-01-01T00:00:00Z\"}}"
              .formatted(year, year));
      metrics.read();
    }
    assertThat(callers).containsExactly("Bearer t2001", "Bearer t2999", "Bearer t2999");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "token: forbidden | needs `list` on `pods`",
        "token: my hidden word | has spaces",
        "token: \"hidden | not valid YAML",
        "tokenFile: absent | absent",
        "client-certificate: RSA.crt | need each other",
        "client-certificate: RSA.crt, client-key: EC.crt | unencrypted PEM key",
        "auth-provider: {name: oidc} | auth-provider is not supported"
      })
  void aFailureNamesItsCauseButNoSecret(String user, String cause) {
    assertThatThrownBy(() -> PodMetrics.ofKubeconfig(kubeconfig(user), null).read())
        .isInstanceOf(IOException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hidden");
  }

  @Test
  void anUnknownContextIsNamedWithTheKnownOnes() {
    assertThatThrownBy(() -> PodMetrics.ofKubeconfig(kubeconfig(""), "prod"))
        .hasMessageEndingWith("no context is named 'prod'; there are [test]");
  }

  /** It only opens the file, so no damaged address is called and no damaged command is run. */
  @Test
  void aDamagedKubeconfigOpensOrIsRefusedInClearWords() throws IOException {
    List<byte[]> samples = new ArrayList<>();
    String key = Base64.getEncoder().encodeToString(text("EC.key").getBytes(UTF_8));
    for (String user :
        List.of(
            "token: abc",
            "client-certificate: EC.crt, client-key-data: " + key,
            "exec: {command: cat, args: [a], env: [{name: A, value: b}]}")) {
      samples.add(Files.readAllBytes(kubeconfig(user)));
    }
    Fuzz.run(
        samples,
        600,
        Set.of(IOException.class),
        yaml -> PodMetrics.ofKubeconfig(Files.write(directory.resolve("damaged"), yaml), null));
  }

  private void answer(HttpsExchange exchange) throws IOException {
    try (exchange) {
      String caller = exchange.getRequestHeaders().getFirst("Authorization");
      callers.add(caller == null ? exchange.getSSLSession().getPeerPrincipal().getName() : caller);
      exchange.sendResponseHeaders("Bearer forbidden".equals(caller) ? 403 : 200, 0);
      exchange.getResponseBody().write("{\"items\":[]}".getBytes(UTF_8));
    }
  }

  private Path kubeconfig(String user) throws IOException {
    return Files.writeString(
        directory.resolve("kubeconfig"),
        """
        current-context: test
        contexts: [{name: test, context: {cluster: local, user: meter}}]
        clusters:
        - name: local
          cluster: {server: 'https://127.0.0.1:%d', certificate-authority-data: %s}
        users: [{name: meter, user: {%s}}]
        """
            .formatted(
                server.getAddress().getPort(),
                Base64.getEncoder().encodeToString(text("ca.crt").getBytes(UTF_8)),
                user));
  }

  private static void pem(String file, String label, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder().encodeToString(der);
    Files.writeString(
        directory.resolve(file),
        "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, body, label));
  }

  private static String text(String file) throws IOException {
    return Files.readString(directory.resolve(file));
  }
}
