package dev.genet.internal.partitioner.sign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.wire.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAPrivateKey;
import java.security.spec.RSAKeyGenParameterSpec;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SgxKeyTest {
  @TempDir Path folder;

  @Test
  void bothKindsOfFileGiveTheHashOfTheLittleEndianModulus() throws Exception {
    RSAPrivateKey key = generate(3072);
    byte[] modulus = new byte[384];
    for (int i = 0; i < modulus.length; i++) {
      modulus[i] = key.getModulus().shiftRight(8 * i).byteValue();
    }
    assertThat(SgxKey.in(write(key)).mrsigner()).isEqualTo(Bytes.sha256(modulus));
    assertThat(SgxKey.in(write(new JcaPKCS8Generator(key, null))).mrsigner())
        .isEqualTo(Bytes.sha256(modulus));
  }

  @Test
  void anyOtherFileIsRefusedWithTheRemedy() throws Exception {
    Path small = write(generate(512));
    Path damaged =
        Files.writeString(folder.resolve("damaged"), Files.readString(small).replace('A', '!'));
    Path binary = Files.write(folder.resolve("binary"), new byte[] {0x30, (byte) 0x82, 0});
    for (Path file :
        new Path[] {small, damaged, binary, Files.createFile(folder.resolve("empty"))}) {
      assertThatThrownBy(() -> SgxKey.in(file))
          .hasMessageContainingAll("cannot sign for SGX", "gramine-sgx-gen-private-key");
    }
  }

  private static RSAPrivateKey generate(int bits) throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(new RSAKeyGenParameterSpec(bits, RSAKeyGenParameterSpec.F0));
    return (RSAPrivateKey) generator.generateKeyPair().getPrivate();
  }

  private Path write(Object key) throws IOException {
    Path file = folder.resolve("key.pem");
    try (JcaPEMWriter writer = new JcaPEMWriter(Files.newBufferedWriter(file))) {
      writer.writeObject(key);
    }
    return file;
  }
}
