package dev.genet.internal.attestation;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.edec.EdECObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.signers.Ed25519Signer;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.util.encoders.DecoderException;

/** The Ed25519 key with which the data's owner signs grants. Its file is PKCS #8 in PEM. */
public final class OwnerKey {
  private final Ed25519PrivateKeyParameters key;

  private OwnerKey(Ed25519PrivateKeyParameters key) {
    this.key = key;
  }

  public static OwnerKey generate() {
    return new OwnerKey(new Ed25519PrivateKeyParameters(new SecureRandom()));
  }

  public static OwnerKey read(Path file) {
    String problem =
        "is no Ed25519 private key in PEM, without a password. Make one with genet owner-key.";
    if (file.toFile().length() > Collateral.LARGEST_FILE) {
      throw new BadInputException(file, problem);
    }
    try (PEMParser pem = new PEMParser(new StringReader(TextFiles.read(file).strip()))) {
      if (pem.readObject() instanceof PrivateKeyInfo info
          && PrivateKeyFactory.createKey(info) instanceof Ed25519PrivateKeyParameters key) {
        return new OwnerKey(key);
      }
      throw new BadInputException(file, problem);
    } catch (IOException | DecoderException | IllegalArgumentException e) {
      throw new BadInputException(file, problem);
    }
  }

  public String toPem() {
    try {
      byte[] der =
          new PrivateKeyInfo(
                  new AlgorithmIdentifier(EdECObjectIdentifiers.id_Ed25519),
                  new DEROctetString(key.getEncoded()))
              .getEncoded();
      return "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"
          .formatted(Base64.getEncoder().encodeToString(der));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As the rule {@code Owner} takes it. */
  public String publicText() {
    try {
      return Base64.getEncoder()
          .encodeToString(
              SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(key.generatePublicKey())
                  .getEncoded());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  byte[] publicBytes() {
    return key.generatePublicKey().getEncoded();
  }

  byte[] sign(byte[] message) {
    Ed25519Signer signer = new Ed25519Signer();
    signer.init(true, key);
    signer.update(message, 0, message.length);
    return signer.generateSignature();
  }
}
