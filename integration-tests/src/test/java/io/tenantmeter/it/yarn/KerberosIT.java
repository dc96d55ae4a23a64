package io.tenantmeter.it.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.Product;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSCredential;
import org.ietf.jgss.GSSManager;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The collector against a real KDC, and a standby and an active server that check its tokens. */
@Tag("slow")
class KerberosIT {
  private static final String ANSWER =
      """
      {"scheduler": {"schedulerInfo": {}}, "clusterMetrics": {"totalMB": 2048, "totalVirtualCores": 2},
       "apps": null, "clusterInfo": {}}
      """;

  @TempDir static Path folder;
  private static final Set<String> callers = ConcurrentHashMap.newKeySet();
  private static MiniKdc kdc;
  private static Subject service;
  private static HttpServer active;
  private static HttpServer standby;

  @BeforeAll
  static void start() throws Exception {
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
    kdc = new MiniKdc(settings, folder.toFile());
    kdc.start();
    kdc.createPrincipal(folder.resolve("meter.keytab").toFile(), "meter");
    kdc.createPrincipal(folder.resolve("http.keytab").toFile(), "HTTP/localhost");
    KerberosPrincipal name = new KerberosPrincipal("HTTP/localhost@" + kdc.getRealm());
    service =
        new Subject(
            false,
            Set.of(name),
            Set.of(),
            Set.of(KeyTab.getInstance(name, folder.resolve("http.keytab").toFile())));
    active = serve(null);
    standby = serve(url(active));
  }

  @AfterAll
  static void stop() {
    standby.stop(0);
    active.stop(0);
    kdc.stop();
    System.clearProperty("java.security.krb5.conf");
  }

  @BeforeEach
  void forgetCallers() {
    callers.clear();
  }

  @Test
  void logsInFromAKeytabAndFollowsTheStandbysRedirect() {
    String events =
        collect(
                Map.of(),
                "--keytab",
                folder.resolve("meter.keytab").toString(),
                "--principal",
                "meter")
            .successfulOut();

    assertThat(events).contains("SNAPSHOT", "2048");
    assertThat(callers).containsExactly("meter@EXAMPLE.COM");
  }

  @Test
  void usesTheTicketCache() throws Exception {
    KrbClient kinit = new KrbClient(kdc.getKrb5conf().getParentFile());
    kinit.setKdcHost("127.0.0.1");
    kinit.setKdcTcpPort(kdc.getPort());
    kinit.setAllowUdp(false);
    kinit.init();
    Path cache = folder.resolve("cache");
    kinit.storeTicket(
        kinit.requestTgt("meter@EXAMPLE.COM", folder.resolve("meter.keytab").toFile()),
        cache.toFile());

    assertThat(collect(Map.of("KRB5CCNAME", "FILE:" + cache), "--kerberos").successfulOut())
        .contains("SNAPSHOT");
    assertThat(callers).containsExactly("meter@EXAMPLE.COM");
  }

  @Test
  void saysWhatIsMissing() {
    ChildProcess.Result anonymous = collect(Map.of());
    ChildProcess.Result stranger =
        collect(
            Map.of(),
            "--keytab",
            folder.resolve("meter.keytab").toString(),
            "--principal",
            "nobody");

    assertThat(anonymous.err()).contains("401", "Negotiate", "--kerberos");
    assertThat(stranger.err())
        .contains("Cannot log in to Kerberos", "nobody")
        .doesNotContain("\tat ");
    assertThat(List.of(anonymous.exitCode(), stranger.exitCode())).doesNotContain(0);
    assertThat(callers).isEmpty();
  }

  private static ChildProcess.Result collect(Map<String, String> environment, String... more) {
    List<String> arguments =
        new ArrayList<>(List.of("collect", "yarn", "--url", url(standby), "--stdout", "--once"));
    arguments.addAll(
        List.of(
            "--state",
            folder.resolve("state.json").toString(),
            "--krb5-conf",
            kdc.getKrb5conf().toString()));
    arguments.addAll(List.of(more));
    ProcessBuilder command = Product.command(arguments);
    command.environment().putAll(environment);
    return ChildProcess.run(command, "");
  }

  private static String url(HttpServer server) {
    return "http://localhost:" + server.getAddress().getPort();
  }

  private static HttpServer serve(String redirectTo) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> answer(exchange, redirectTo));
    server.start();
    return server;
  }

  private static void answer(HttpExchange exchange, String redirectTo) throws IOException {
    try (exchange) {
      if (!accept(exchange.getRequestHeaders().getFirst("Authorization"))) {
        exchange.getResponseHeaders().add("WWW-Authenticate", "Negotiate");
        exchange.sendResponseHeaders(401, -1);
      } else if (redirectTo != null) {
        exchange.getResponseHeaders().add("Location", redirectTo + exchange.getRequestURI());
        exchange.sendResponseHeaders(307, -1);
      } else {
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(ANSWER.getBytes(UTF_8));
      }
    }
  }

  /** The JDK's acceptor, as Hadoop uses it; it refuses a token that it has seen before. */
  private static boolean accept(String authorization) {
    if (authorization == null) {
      return false;
    }
    byte[] token = Base64.getDecoder().decode(authorization.substring("Negotiate ".length()));
    PrivilegedExceptionAction<String> check =
        () -> {
          GSSContext context = GSSManager.getInstance().createContext((GSSCredential) null);
          context.acceptSecContext(token, 0, token.length);
          return context.getSrcName().toString();
        };
    try {
      callers.add(Subject.doAs(service, check));
      return true;
    } catch (PrivilegedActionException e) {
      return false;
    }
  }
}
