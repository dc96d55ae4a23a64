package io.tenantmeter.server.security;

import io.tenantmeter.analysis.CommandFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The server's key, and whom it trusts when it calls other instances. Stores are PKCS12 or JKS.
 *
 * @param trustStore null trusts the certificates in the key store: its own and its issuers'
 */
public record ServerTls(
    Path keyStore,
    String keyStorePassword,
    @Nullable Path trustStore,
    @Nullable String trustStorePassword) {
  /** For calls to this server and its peers. */
  public SSLContext clientContext() {
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trustStore == null ? ownChains() : load(trustStore, trustStorePassword));
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new CommandFailure("Cannot set up TLS: " + e.getMessage(), e);
    }
  }

  public SSLContext serverContext() {
    try {
      KeyStore store = load(keyStore, keyStorePassword);
      if (chains(store).isEmpty()) {
        throw new CommandFailure("The key store " + keyStore + " holds no private key");
      }
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, keyStorePassword.toCharArray());
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new CommandFailure("Cannot use the key in " + keyStore + ": " + e.getMessage(), e);
    }
  }

  private KeyStore ownChains() throws GeneralSecurityException, IOException {
    KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    for (Certificate certificate : chains(load(keyStore, keyStorePassword))) {
      trusted.setCertificateEntry("own-" + trusted.size(), certificate);
    }
    return trusted;
  }

  private static List<Certificate> chains(KeyStore store) throws GeneralSecurityException {
    List<Certificate> certificates = new ArrayList<>();
    for (String alias : Collections.list(store.aliases())) {
      Certificate[] chain = store.getCertificateChain(alias);
      if (chain != null) {
        certificates.addAll(List.of(chain));
      }
    }
    return certificates;
  }

  private static KeyStore load(Path file, @Nullable String password) {
    try {
      return KeyStore.getInstance(file.toFile(), password == null ? null : password.toCharArray());
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new CommandFailure(
          "Cannot open " + file + " as a PKCS12 or JKS store: " + e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return "TLS with " + keyStore;
  }
}
