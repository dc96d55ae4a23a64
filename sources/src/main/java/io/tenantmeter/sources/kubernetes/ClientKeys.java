package io.tenantmeter.sources.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;

/** A client certificate and its key, from PEM as Kubernetes' tools write it. */
final class ClientKeys {
  private static final Pattern PEM_KEY =
      Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END");
  private static final String UNUSABLE =
      "cannot use the client certificate and key: expected a PEM certificate and its unencrypted PEM key";
  private static final char[] NO_PASSWORD = {};
  private static final int DER_INTEGER = 0x02;
  private static final int DER_OCTETS = 0x04;
  private static final int DER_SEQUENCE = 0x30;

  private ClientKeys() {}

  static KeyManager[] of(byte[] certificatePem, byte[] keyPem) throws IOException {
    try {
      Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(certificatePem))
              .toArray(Certificate[]::new);
      Matcher pem = PEM_KEY.matcher(new String(keyPem, UTF_8));
      if (chain.length == 0 || !pem.find()) {
        throw new IOException(UNUSABLE);
      }
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      store.setKeyEntry("client", privateKey(pem, chain[0].getPublicKey()), NO_PASSWORD, chain);
      KeyManagerFactory factory =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      factory.init(store, NO_PASSWORD);
      return factory.getKeyManagers();
    } catch (GeneralSecurityException e) {
      throw new IOException(UNUSABLE, e);
    }
  }

  private static PrivateKey privateKey(Matcher pem, PublicKey publicKey)
      throws GeneralSecurityException {
    byte[] key = Base64.getMimeDecoder().decode(pem.group(2));
    if (pem.group(1) != null) {
      // The JDK reads only PKCS #8: a version, the algorithm as the public key states it, the key.
      key =
          der(
              DER_SEQUENCE,
              der(DER_INTEGER, new byte[1]),
              algorithm(publicKey),
              der(DER_OCTETS, key));
    }
    return KeyFactory.getInstance(publicKey.getAlgorithm())
        .generatePrivate(new PKCS8EncodedKeySpec(key));
  }

  /** The first element of the key's DER sequence, which is always under 128 bytes. */
  private static byte[] algorithm(PublicKey key) {
    byte[] der = key.getEncoded();
    int start = 2 + (der[1] < 0 ? der[1] & 0x7f : 0);
    return Arrays.copyOfRange(der, start, start + 2 + der[start + 1]);
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Stream.of(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xff) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7f) {
      out.write(0x81);
    }
    out.write(length);
    Stream.of(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
