package dev.genet.internal.partitioner.sign;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.wire.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.RSAKeyGenParameterSpec;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.BigIntegers;

/**
 * The key that signs for SGX.
 *
 * @param mrsigner what the CPU will call it: the SHA-256 of its little-endian modulus
 */
public record SgxKey(Path file, String mrsigner) {
  private static final int BITS = 3072;

  public static SgxKey in(Path file) {
    try (PEMParser parser = new PEMParser(Files.newBufferedReader(file))) {
      Object first = parser.readObject();
      if ((first instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : first)
              instanceof PrivateKeyInfo encoded
          && new JcaPEMKeyConverter().getPrivateKey(encoded) instanceof RSAPrivateCrtKey key
          && key.getModulus().bitLength() == BITS
          && key.getPublicExponent().equals(RSAKeyGenParameterSpec.F0)) {
        byte[] modulus = BigIntegers.asUnsignedByteArray(key.getModulus());
        return new SgxKey(file, Bytes.sha256(Arrays.reverse(modulus)));
      }
      throw new IOException("it is no unencrypted RSA key of 3072 bits with the exponent 3");
    } catch (IOException | IllegalStateException e) {
      throw new BadInputException(
          file,
          "cannot sign for SGX ("
              + e.getMessage()
              + "). Make a key with gramine-sgx-gen-private-key. [GEN422]");
    }
  }
}
