package com.example.ordinary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.PSSParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import javax.security.auth.x500.X500Principal;

final class Crypto {
  private static final byte[] TEXT = "attack at dawn..".getBytes(UTF_8);

  private Crypto() {}

  /** The enclave whose size is the project's target. */
  static final class Rsa {
    private final KeyPair pair;

    Rsa() throws GeneralSecurityException {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(2048);
      pair = generator.generateKeyPair();
    }

    byte[] sign(byte[] message) throws GeneralSecurityException {
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initSign(pair.getPrivate());
      signature.update(message);
      return signature.sign();
    }
  }

  static final class Ciphers {
    private Ciphers() {}

    static String run() throws GeneralSecurityException, IOException {
      SecretKey derived =
          SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
              .generateSecret(new PBEKeySpec("word".toCharArray(), TEXT, 100, 256));
      SecretKeySpec aes = new SecretKeySpec(derived.getEncoded(), "AES");
      Mac mac = Mac.getInstance("HmacSHA512");
      mac.init(aes);
      KeyPair pair = KeyPairGenerator.getInstance("RSA").generateKeyPair();
      Cipher oaep = Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");
      oaep.init(Cipher.WRAP_MODE, pair.getPublic());
      byte[] wrapped = oaep.wrap(KeyGenerator.getInstance("AES").generateKey());
      oaep.init(Cipher.UNWRAP_MODE, pair.getPrivate());
      String unknown;
      try {
        unknown = Cipher.getInstance("Rot13").getAlgorithm();
      } catch (NoSuchAlgorithmException e) {
        unknown = e.getMessage();
      }
      return String.join(
          " ",
          encrypt("AES/GCM/NoPadding", aes, new GCMParameterSpec(128, new byte[12])),
          encrypt("AES/CBC/PKCS5Padding", aes, new IvParameterSpec(new byte[16])),
          encrypt(
              "ChaCha20-Poly1305",
              new SecretKeySpec(derived.getEncoded(), "ChaCha20"),
              new IvParameterSpec(new byte[12])),
          HexFormat.of().formatHex(mac.doFinal(MessageDigest.getInstance("SHA3-256").digest(TEXT))),
          oaep.unwrap(wrapped, "AES", Cipher.SECRET_KEY).getAlgorithm(),
          unknown);
    }

    private static String encrypt(String transformation, Key key, AlgorithmParameterSpec nonce)
        throws GeneralSecurityException, IOException {
      Cipher cipher = Cipher.getInstance(transformation);
      cipher.init(Cipher.ENCRYPT_MODE, key, nonce);
      return Base64.getEncoder().encodeToString(cipher.doFinal(TEXT))
          + cipher.getParameters().getEncoded().length;
    }
  }

  static final class Signatures {
    private Signatures() {}

    static String run() throws GeneralSecurityException {
      KeyPairGenerator curves = KeyPairGenerator.getInstance("EC");
      curves.initialize(new ECGenParameterSpec("secp384r1"), SecureRandom.getInstanceStrong());
      KeyPair own = KeyPairGenerator.getInstance("X25519").generateKeyPair();
      KeyAgreement agreement = KeyAgreement.getInstance("XDH");
      agreement.init(own.getPrivate());
      agreement.doPhase(own.getPublic(), true);
      Signature pss = Signature.getInstance("RSASSA-PSS");
      pss.setParameter(new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1));
      return List.of(
              check(curves, Signature.getInstance("SHA384withECDSA")),
              check(KeyPairGenerator.getInstance("Ed25519"), Signature.getInstance("Ed25519")),
              check(KeyPairGenerator.getInstance("RSA"), pss),
              check(KeyPairGenerator.getInstance("DSA"), Signature.getInstance("SHA256withDSA")),
              agreement.generateSecret().length,
              SecureRandom.getInstance("DRBG").nextInt(1),
              new SecureRandom().generateSeed(4).length,
              UUID.randomUUID().version())
          .toString();
    }

    private static String check(KeyPairGenerator generator, Signature signature)
        throws GeneralSecurityException {
      KeyPair pair = generator.generateKeyPair();
      KeyFactory factory = KeyFactory.getInstance(generator.getAlgorithm());
      signature.initSign(
          factory.generatePrivate(new PKCS8EncodedKeySpec(pair.getPrivate().getEncoded())));
      signature.update(TEXT);
      byte[] signed = signature.sign();
      signature.initVerify(
          factory.generatePublic(new X509EncodedKeySpec(pair.getPublic().getEncoded())));
      signature.update(TEXT);
      return signature.getProvider().getName()
          + signature.verify(signed)
          + pair.getPublic().toString().isEmpty();
    }
  }

  /** Refers to nothing that would open the JDK's logging. */
  static final class Names {
    private Names() {}

    static String run(String pem) throws GeneralSecurityException {
      X509Certificate certificate =
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)));
      return certificate.getSubjectX500Principal().getName()
          + new X500Principal("CN=É, EMAILADDRESS=a@b").getName(X500Principal.CANONICAL);
    }
  }

  private static X509Certificate validated(byte[] selfSigned) throws GeneralSecurityException {
    CertificateFactory factory = CertificateFactory.getInstance("X.509");
    X509Certificate certificate =
        (X509Certificate) factory.generateCertificate(new ByteArrayInputStream(selfSigned));
    PKIXParameters trust = new PKIXParameters(Set.of(new TrustAnchor(certificate, null)));
    trust.setRevocationEnabled(false);
    CertPathValidator.getInstance("PKIX")
        .validate(factory.generateCertPath(List.of(certificate)), trust);
    return certificate;
  }

  /** A signature with SHA-1 makes the JDK look into its own store of authorities. */
  static final class Authorities {
    private Authorities() {}

    static String run(String encoded) throws GeneralSecurityException {
      return validated(encoded.getBytes(UTF_8)).getSigAlgName();
    }
  }

  static final class StoreInFolder {
    private StoreInFolder() {}

    static String run() throws GeneralSecurityException, IOException {
      Path folder = Files.createTempDirectory("keys");
      Path file = folder.resolve("keys.p12");
      try (InputStream in = Stores.class.getResourceAsStream("/keys.p12")) {
        Files.copy(in, file);
      }
      try (InputStream listing = folder.toUri().toURL().openStream()) {
        char[] password = "secret".toCharArray();
        return new String(listing.readAllBytes(), UTF_8)
            + KeyStore.getInstance(file.toFile(), password).getKey("own", password).getAlgorithm();
      } finally {
        Files.delete(file);
        Files.delete(folder);
      }
    }
  }

  /** The test makes the keystore. */
  static final class Stores {
    private Stores() {}

    static String run() throws GeneralSecurityException, IOException {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      try (InputStream in = Stores.class.getResourceAsStream("/keys.p12")) {
        store.load(in, "secret".toCharArray());
      }
      X509Certificate certificate = validated(store.getCertificate("own").getEncoded());
      certificate.verify(certificate.getPublicKey());
      store.store(OutputStream.nullOutputStream(), "other".toCharArray());
      KeyStore secrets = KeyStore.getInstance("JCEKS");
      secrets.load(null, null);
      secrets.setKeyEntry("key", new SecretKeySpec(TEXT, "AES"), "word".toCharArray(), null);
      return secrets.getKey("key", "word".toCharArray()).getAlgorithm()
          + store.getKey("own", "secret".toCharArray()).getAlgorithm()
          + certificate;
    }
  }
}
