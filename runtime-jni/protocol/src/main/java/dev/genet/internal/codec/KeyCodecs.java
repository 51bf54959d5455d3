package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.io.ByteArrayInputStream;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertPath;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.DSAPrivateKey;
import java.security.interfaces.DSAPublicKey;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import javax.crypto.SecretKey;
import javax.crypto.interfaces.DHPrivateKey;
import javax.crypto.interfaces.DHPublicKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import javax.security.auth.x500.X500Principal;

/** Keys, certificates and cipher parameters, in their standard encodings. */
final class KeyCodecs {
  private KeyCodecs() {}

  static List<Codec> table() {
    return Arrays.asList(
        publicKey(RSAPublicKey.class),
        publicKey(ECPublicKey.class),
        publicKey(DSAPublicKey.class),
        publicKey(DHPublicKey.class),
        publicKey(PublicKey.class),
        privateKey(RSAPrivateCrtKey.class),
        privateKey(ECPrivateKey.class),
        privateKey(DSAPrivateKey.class),
        privateKey(DHPrivateKey.class),
        privateKey(PrivateKey.class),
        ValueCodec.immutable(SecretKeySpec.class, KeyCodecs::writeKey, KeyCodecs::readSecretKey),
        ValueCodec.immutable(SecretKey.class, KeyCodecs::writeKey, KeyCodecs::readSecretKey)
            .orSubclass(),
        ValueCodec.immutable(
                KeyPair.class,
                (pair, out) -> {
                  out.reference(pair.getPublic());
                  out.reference(pair.getPrivate());
                },
                in -> new KeyPair((PublicKey) in.get(0), (PrivateKey) in.get(1)))
            .madeOf(PublicKey.class, PrivateKey.class),
        ValueCodec.immutable(
                X509Certificate.class,
                (certificate, out) -> out.data().putBlob(certificate.getEncoded()),
                in ->
                    (X509Certificate)
                        x509().generateCertificate(new ByteArrayInputStream(in.data.getBlob())))
            .orSubclass(),
        ValueCodec.immutable(
                CertPath.class,
                (path, out) -> path.getCertificates().forEach(out::reference),
                in ->
                    x509().generateCertPath(Arrays.asList(in.from(0).toArray(new Certificate[0]))))
            .madeOf(Certificate.class)
            .orSubclass(),
        ValueCodec.immutable(
            X500Principal.class,
            (name, out) -> out.data().putBlob(name.getEncoded()),
            in -> new X500Principal(in.data.getBlob())),
        ValueCodec.immutable(
            IvParameterSpec.class,
            (spec, out) -> out.data().putBlob(spec.getIV()),
            in -> new IvParameterSpec(in.data.getBlob())),
        ValueCodec.immutable(
            GCMParameterSpec.class,
            (spec, out) -> out.data().putInt(spec.getTLen()).putBlob(spec.getIV()),
            in -> new GCMParameterSpec(in.data.getInt(), in.data.getBlob())));
  }

  private static <K extends PublicKey> Codec publicKey(Class<K> type) {
    return ValueCodec.immutable(
            type,
            KeyCodecs::writeKey,
            in ->
                type.cast(
                    KeyFactory.getInstance(in.data.getText())
                        .generatePublic(new X509EncodedKeySpec(in.data.getBlob()))))
        .orSubclass();
  }

  private static <K extends PrivateKey> Codec privateKey(Class<K> type) {
    return ValueCodec.immutable(
            type,
            KeyCodecs::writeKey,
            in ->
                type.cast(
                    KeyFactory.getInstance(in.data.getText())
                        .generatePrivate(new PKCS8EncodedKeySpec(in.data.getBlob()))))
        .orSubclass();
  }

  private static void writeKey(Key key, NodeWriter out) {
    byte[] encoded = key.getEncoded();
    if (encoded == null) {
      throw new Refusal(
          "a key does not give up its encoding. Use it on the side that holds it [GEN622]");
    }
    out.data().putText(key.getAlgorithm()).putBlob(encoded);
  }

  private static SecretKeySpec readSecretKey(Node in) {
    String algorithm = in.data.getText();
    return new SecretKeySpec(in.data.getBlob(), algorithm);
  }

  private static CertificateFactory x509() throws CertificateException {
    return CertificateFactory.getInstance("X.509");
  }
}
