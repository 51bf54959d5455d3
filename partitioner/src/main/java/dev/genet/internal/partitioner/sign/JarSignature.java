package dev.genet.internal.partitioner.sign;

import com.google.common.hash.Hashing;
import dev.genet.internal.model.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.cert.CertificateEncodingException;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.cert.jcajce.JcaCertStore;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedDataGenerator;
import org.bouncycastle.cms.jcajce.JcaSignerInfoGeneratorBuilder;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.DefaultSignatureAlgorithmIdentifierFinder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.bc.BcDigestCalculatorProvider;

/** A standard JAR signature. It has no signed attributes, so it does not sign the time. */
public final class JarSignature {
  private JarSignature() {}

  /**
   * Adds each file's digest to the manifest. Returns that and the signature, in the JAR's order.
   */
  public static Map<String, byte[]> sign(
      Manifest manifest, SortedMap<String, byte[]> files, SigningKey key) throws IOException {
    files.entrySet().stream()
        .filter(file -> !file.getKey().endsWith("/"))
        .forEach(
            file ->
                manifest
                    .getEntries()
                    .computeIfAbsent(file.getKey(), section -> new Attributes())
                    .putValue("SHA-256-Digest", digest(file.getValue())));

    byte[] mainSection = bytesOf(manifest.getMainAttributes(), Map.of());
    Manifest signatureFile = new Manifest();
    manifest
        .getEntries()
        .forEach(
            (name, attributes) -> {
              byte[] both = bytesOf(manifest.getMainAttributes(), Map.of(name, attributes));
              Attributes section = new Attributes();
              section.putValue(
                  "SHA-256-Digest",
                  digest(Arrays.copyOfRange(both, mainSection.length, both.length)));
              signatureFile.getEntries().put(name, section);
            });
    byte[] manifestBytes = bytesOf(manifest.getMainAttributes(), manifest.getEntries());
    Attributes main = signatureFile.getMainAttributes();
    main.put(Attributes.Name.SIGNATURE_VERSION, "1.0");
    main.putValue("SHA-256-Digest-Manifest", digest(manifestBytes));
    main.putValue("SHA-256-Digest-Manifest-Main-Attributes", digest(mainSection));
    byte[] signatureBytes = bytesOf(main, signatureFile.getEntries());

    Map<String, byte[]> added = new LinkedHashMap<>();
    added.put(JarFile.MANIFEST_NAME, manifestBytes);
    added.put("META-INF/GENET.SF", signatureBytes);
    added.put("META-INF/GENET." + key.key().getAlgorithm(), block(signatureBytes, key));
    return added;
  }

  public static byte[] bytesOf(Attributes main, Map<String, Attributes> sections) {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putAll(main);
    manifest.getEntries().putAll(new TreeMap<>(sections));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      manifest.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static byte[] block(byte[] signatureFile, SigningKey key) throws IOException {
    try {
      CMSSignedDataGenerator generator = new CMSSignedDataGenerator();
      generator.addSignerInfoGenerator(
          new JcaSignerInfoGeneratorBuilder(new BcDigestCalculatorProvider())
              .setDirectSignature(true)
              .build(signerWith(key), key.chain().get(0)));
      generator.addCertificates(new JcaCertStore(key.chain()));
      return generator.generate(new CMSProcessableByteArray(signatureFile)).getEncoded("DER");
    } catch (CMSException | OperatorCreationException | CertificateEncodingException e) {
      throw new BadInputException(
          "", "The signing key cannot sign a JAR (" + e.getMessage() + "). Use an RSA or EC key.");
    }
  }

  private static ContentSigner signerWith(SigningKey key) {
    ByteArrayOutputStream signed = new ByteArrayOutputStream();
    return new ContentSigner() {
      @Override
      public AlgorithmIdentifier getAlgorithmIdentifier() {
        return new DefaultSignatureAlgorithmIdentifierFinder().find(key.algorithm());
      }

      @Override
      public OutputStream getOutputStream() {
        return signed;
      }

      @Override
      public byte[] getSignature() {
        return key.sign(signed.toByteArray());
      }
    };
  }

  private static String digest(byte[] bytes) {
    return Base64.getEncoder().encodeToString(Hashing.sha256().hashBytes(bytes).asBytes());
  }
}
