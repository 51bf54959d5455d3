package dev.genet.internal.partitioner.sign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.genet.kit.loopback.TestKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoVerifierBuilder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JarSignatureTest {
  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC"})
  void theJdkVerifiesEachFileWhateverItsNamesLength(String algorithm, @TempDir Path folder)
      throws IOException {
    SigningKey key = TestKeys.of(algorithm);
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (int length = 0; length < 220; length++) {
      files.put("p/" + "x".repeat(length) + "é", new byte[length]);
    }
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getEntries()
        .computeIfAbsent("p/", name -> new Attributes())
        .put(Attributes.Name.IMPLEMENTATION_VERSION, "7");
    Map<String, byte[]> signature =
        JarSignature.sign(
            manifest,
            Maps.transformValues(files, bytes -> Hashing.sha256().hashBytes(bytes).asBytes()),
            key);

    Path path = folder.resolve("a.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(path))) {
      for (Map<String, byte[]> part : List.of(signature, files)) {
        for (Map.Entry<String, byte[]> file : part.entrySet()) {
          out.putNextEntry(new ZipEntry(file.getKey()));
          out.write(file.getValue());
        }
      }
    }
    try (JarFile jar = new JarFile(path.toFile(), true)) {
      for (String name : files.keySet()) {
        JarEntry entry = jar.getJarEntry(name);
        assertThat(jar.getInputStream(entry).readAllBytes()).isEqualTo(files.get(name));
        assertThat(entry.getCertificates()).as(name).containsExactlyElementsOf(key.chain());
      }
      assertThat(jar.getManifest().getAttributes("p/")).containsValue("7");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC"})
  void theBlockIsCanonicalAndTheSameEachTime(String algorithm) throws Exception {
    SigningKey key = TestKeys.of(algorithm);
    byte[] signed = "signed".getBytes(UTF_8);
    byte[] block = SignatureBlock.of(signed, key);
    CMSSignedData read = new CMSSignedData(new CMSProcessableByteArray(signed), block);
    assertThat(read.getEncoded("DER")).isEqualTo(block).isEqualTo(SignatureBlock.of(signed, key));
    assertThat(
            read.getSignerInfos()
                .iterator()
                .next()
                .verify(new JcaSimpleSignerInfoVerifierBuilder().build(key.chain().get(0))))
        .isTrue();
  }
}
