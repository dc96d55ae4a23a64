package io.tenantmeter.sources.yarn.rest;

import static io.tenantmeter.sources.yarn.FakeYarn.API;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.tenantmeter.sources.common.ClientTls;
import io.tenantmeter.sources.common.JsonClient;
import io.tenantmeter.sources.yarn.FakeYarn;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceManagerTest {
  private static final String APPS =
      "{'apps':{'app':[{'id':'application_1_1','user':'ann','queue':'a','state':'RUNNING'}]}}";
  private static final String PASSWORD = "for-tests";

  @TempDir Path folder;
  private FakeYarn first;
  private FakeYarn second;

  @BeforeEach
  void start() throws IOException {
    first = new FakeYarn().put(API + "/apps", APPS);
    second = new FakeYarn().put(API + "/apps", APPS);
  }

  @AfterEach
  void stop() {
    first.close();
    second.close();
  }

  @Test
  void followsAStandbysRedirectAndThenAsksTheActiveOneDirectly() throws IOException {
    first.answerWith(307, second.uri());
    ResourceManager rm = first.resourceManager();

    assertThat(rm.activeApps()).hasSize(1);
    assertThat(rm.activeApps()).hasSize(1);
    assertThat(first.requests()).hasSize(1);

    first.answerWith(200, null);
    second.answerWith(503, null);
    assertThat(rm.activeApps()).hasSize(1);
  }

  @Test
  void triesTheOtherAddressAndExplainsWhenNoneIsActive() throws IOException {
    first.answerWith(307, null);
    ResourceManager rm = new ResourceManager(first.http(), List.of(first.uri(), second.uri()));
    assertThat(rm.activeApps()).hasSize(1);

    second.answerWith(307, null);
    assertThatThrownBy(rm::activeApps)
        .hasMessageContainingAll(
            "no active ResourceManager", first.uri().toString(), second.uri().toString());
  }

  @Test
  void twoStandbysThatNameEachOtherDoNotLoop() {
    first.answerWith(307, second.uri());
    second.answerWith(307, first.uri());

    assertThatThrownBy(() -> first.resourceManager().activeApps())
        .hasMessageContaining("redirects more than");
  }

  @Test
  void takesAPagesAddressAndGivesTheUsersName() throws IOException {
    YarnHttp named = new YarnHttp(first.http().client(), "a b", Clock.systemUTC());

    assertThat(
            new ResourceManager(named, List.of(URI.create(first.uri() + "/cluster/apps")))
                .activeApps())
        .hasSize(1);
    assertThat(first.requests().get(0)).endsWith("&user.name=a+b");
  }

  @Test
  void saysWhatToDoAboutAuthenticationAndWrongAddresses() {
    first.answerWith(401, null);
    second.put(API + "/apps", "<html>");

    assertThatThrownBy(() -> first.resourceManager().activeApps())
        .hasMessageContaining("--kerberos");
    assertThatThrownBy(() -> second.resourceManager().activeApps())
        .hasMessageContaining("did not answer with JSON");
  }

  @Test
  void speaksTlsOnlyToWhomItTrustsAndNeverFallsBackToHttp() throws Exception {
    KeyStore keys = selfSigned();
    KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(keys, PASSWORD.toCharArray());
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(
        new HttpsConfigurator(ClientTls.context(null, managers.getKeyManagers())));
    String certificate =
        Base64.getMimeEncoder().encodeToString(keys.getCertificate("rm").getEncoded());
    Path pem =
        Files.writeString(
            folder.resolve("ca.pem"),
            "-----BEGIN CERTIFICATE-----\n" + certificate + "\n-----END CERTIFICATE-----\n");
    try (FakeYarn secure = new FakeYarn(server).put(API + "/apps", APPS)) {
      int port = secure.uri().getPort();
      assertThat(trusting(pem, "https://127.0.0.1:" + port).activeApps()).hasSize(1);
      assertThatThrownBy(trusting(null, "https://127.0.0.1:" + port)::activeApps)
          .hasMessageContaining("TLS failed");
      assertThatThrownBy(trusting(pem, "https://localhost:" + port)::activeApps)
          .hasMessageContaining("TLS failed");

      secure.answerWith(307, first.uri());
      assertThatThrownBy(trusting(pem, "https://127.0.0.1:" + port)::activeApps)
          .hasMessageContaining("unsafe redirect");
      assertThat(first.requests()).isEmpty();
    }
  }

  private static ResourceManager trusting(Path pem, String url) throws IOException {
    JsonClient client = new JsonClient(ClientTls.trusting(pem), JsonClient.Credentials.NONE);
    return new ResourceManager(
        new YarnHttp(client, null, Clock.systemUTC()), List.of(URI.create(url)));
  }

  private KeyStore selfSigned() throws Exception {
    Path store = folder.resolve("rm.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-alias",
                "rm",
                "-keyalg",
                "EC",
                "-dname",
                "CN=rm",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                store.toString(),
                "-storepass",
                PASSWORD)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("keytool.out").toFile())
            .start();
    assertThat(process.waitFor()).isZero();
    return KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
  }
}
