package io.tenantmeter.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.server.security.Credential;
import io.tenantmeter.server.security.HttpConfig;
import io.tenantmeter.server.security.ServerTls;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final String PASSWORD = "changeit";
  private static final Credential TOKEN = Credential.bearer("t0ken");
  private static final String[] AUTHORIZED = {"Authorization", "Bearer t0ken"};

  @TempDir private static Path directory;
  private static ServerTls shared;

  @BeforeAll
  static void makeKey() throws Exception {
    shared = selfSigned("shared.p12");
  }

  @Test
  void instancesCallEachOtherOverTlsWithTheirCredential() {
    try (TestServer owner =
            new TestServer(TestServer.config(shared, TOKEN), Tenants.all()).attach();
        TestServer other = new TestServer(TestServer.config(shared, TOKEN), List.of()).attach()) {
      InstancesTest.join(owner, other);
      assertThat(other.get("/v1/clusters/c/report", AUTHORIZED).ok().get("seconds").asInt())
          .isEqualTo(3600);
      assertThat(other.get("/v1/status", AUTHORIZED).ok().get("instances").asInt()).isEqualTo(2);
    }
  }

  @Test
  void anInstanceWithAnUntrustedKeyOrAnotherCredentialIsNotAsked() throws Exception {
    for (HttpConfig strange :
        List.of(
            TestServer.config(selfSigned("strange.p12"), TOKEN),
            TestServer.config(shared, Credential.bearer("other")))) {
      try (TestServer owner = new TestServer(strange, Tenants.all()).attach();
          TestServer other = new TestServer(TestServer.config(shared, TOKEN), List.of()).attach()) {
        InstancesTest.join(owner, other);
        assertThat(other.get("/v1/clusters/c/report", AUTHORIZED).error(503))
            .contains("gives no answer");
      }
    }
  }

  @Test
  void aStoreThatDoesNotOpenIsOneLine() {
    for (ServerTls bad :
        List.of(
            new ServerTls(shared.keyStore(), "wrong-one", null, null),
            new ServerTls(directory.resolve("none.p12"), PASSWORD, null, null))) {
      assertThatThrownBy(() -> new TestServer(TestServer.config(bad), List.of()))
          .isInstanceOf(CommandFailure.class)
          .hasMessageContaining(bad.keyStore().toString())
          .hasMessageNotContaining(bad.keyStorePassword());
    }
  }

  private static ServerTls selfSigned(String name) throws Exception {
    Path store = directory.resolve(name);
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=" + name,
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                store.toString(),
                "-storepass",
                PASSWORD)
            .redirectErrorStream(true)
            .start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(output).isZero();
    return new ServerTls(store, PASSWORD, null, null);
  }
}
