package io.tenantmeter.sources.common;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** TLS for servers whose certificates a private authority signed. Host names are always checked. */
public final class ClientTls {
  private ClientTls() {}

  /** Trusts the certificates in a PEM file, or with null those that the JVM trusts. */
  public static SSLContext trusting(@Nullable Path pemFile) throws IOException {
    if (pemFile == null) {
      return context(null, null);
    }
    try {
      return context(Files.readAllBytes(pemFile), null);
    } catch (IOException e) {
      String cause = Files.exists(pemFile) ? e.getMessage() : "no such file";
      throw new IOException("Cannot read certificates from " + pemFile + ": " + cause, e);
    }
  }

  /** Trusts the PEM certificates given (null: the JVM's), and presents a client key if given. */
  public static SSLContext context(byte @Nullable [] trustedPem, KeyManager @Nullable [] clientKeys)
      throws IOException {
    try {
      if (trustedPem == null && clientKeys == null) {
        return SSLContext.getDefault();
      }
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(clientKeys, trustedPem == null ? null : trustManagers(trustedPem), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException(
          "expected PEM certificates, and these are damaged or something else", e);
    }
  }

  private static TrustManager[] trustManagers(byte[] pem)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    InputStream in = new ByteArrayInputStream(pem);
    for (Certificate certificate :
        CertificateFactory.getInstance("X.509").generateCertificates(in)) {
      store.setCertificateEntry("trusted-" + store.size(), certificate);
    }
    if (store.size() == 0) {
      throw new GeneralSecurityException("found none");
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory.getTrustManagers();
  }
}
