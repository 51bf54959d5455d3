package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.partitioner.sign.SigningKeys;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A signer can put anything into a folder. The auditor's checks do not rest on the signature. */
class ForgedFolderIT {
  private static final String ORIGINAL_TEXT = "Illegal load factor: ";
  private static final String FORGED_TEXT = "Illegal load faktor: ";

  @TempDir static Path shared;
  static App app;
  static Path keystore;
  static Path password;
  @TempDir Path copy;

  @BeforeAll
  static void partition() throws IOException {
    keystore = Jars.addKey(shared.resolve("keys.p12"), "release", "RSA");
    password = Files.writeString(shared.resolve("password"), Jars.PASSWORD);
    app =
        App.compile(
            shared,
            "public class Main { public static void main(String[] a) { Vault.run(); } }",
            "class Vault { static void run() {} }");
    app.configure("Vault")
        .tryPartition("--keystore", keystore.toString(), "--password-file", password.toString())
        .succeeded();
  }

  @BeforeEach
  void copyFolder() throws IOException {
    FileUtils.copyDirectory(app.output.toFile(), copy.toFile());
  }

  @Test
  void moduleImageMustHoldTheClassesOfTheJar() throws IOException {
    forge(copy.resolve("runtime/lib/modules"), ORIGINAL_TEXT, FORGED_TEXT);
    assertThat(signAndVerify().err())
        .contains(
            "runtime/lib/modules has a /java.base/java/util/HashMap.class that enclave.jar does not");
  }

  @Test
  void jdkMustBeTheOriginal() throws IOException {
    forge(copy.resolve("runtime/lib/modules"), ORIGINAL_TEXT, FORGED_TEXT);
    try (FileSystem jar = FileSystems.newFileSystem(copy.resolve("enclave.jar"));
        Stream<Path> classes = Files.walk(jar.getPath("java"))) {
      for (Path file : classes.filter(Files::isRegularFile).toList()) {
        forge(file, ORIGINAL_TEXT, FORGED_TEXT);
      }
    }
    signJarAgain();
    Files.write(copy.resolve("runtime/lib/libzip.so"), new byte[1], StandardOpenOption.APPEND);
    assertThat(signAndVerify().succeeded()).contains("were not compared with an original");
    assertThat(signAndVerify("--jdk", app.javaHome.toString()).err())
        .contains(
            "java.util.HashMap#<init>(int, float) differs from the original",
            "runtime/lib/libzip.so is not the JDK's");
  }

  @Test
  void classDataArchiveMustBeWhatTheJvmMakes() throws IOException {
    forge(copy.resolve("runtime/lib/server/classes.jsa"), ORIGINAL_TEXT, FORGED_TEXT);
    assertThat(signAndVerify("--jdk", app.javaHome.toString()).err())
        .contains("classes.jsa is not what the JVM makes of runtime/lib/modules");
  }

  @Test
  void aFolderCannotOptOutOfChecksByLeavingPartsOut() throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(copy.resolve("enclave.jar"))) {
      PathUtils.deleteDirectory(jar.getPath("META-INF/genet/modules"));
    }
    signJarAgain();
    assertThat(signAndVerify().err()).contains("runtime/lib/modules has a /java.base/");

    Files.delete(copy.resolve("provenance.json"));
    assertThat(signAndVerify().err()).contains("cannot be read", "provenance.json");
  }

  @Test
  void removedAndDoubledEntriesAreCaught() throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(copy.resolve("enclave.jar"))) {
      Files.move(jar.getPath("Vault.class"), jar.getPath("java/lang/Xbject.class"));
    }
    forge(copy.resolve("enclave.jar"), "java/lang/Xbject.class", "java/lang/Object.class");
    Outcome doubled = signAndVerify();
    assertThat(doubled.status()).isEqualTo(1);
    assertThat(doubled.err())
        .containsPattern(
            "has java/lang/Object.class twice|digest error for java/lang/Object.class");

    Files.copy(
        app.output.resolve("enclave.jar"),
        copy.resolve("enclave.jar"),
        StandardCopyOption.REPLACE_EXISTING);
    try (FileSystem jar = FileSystems.newFileSystem(copy.resolve("enclave.jar"))) {
      Files.delete(jar.getPath("Vault.class"));
    }
    assertThat(signAndVerify().err()).contains("enclave.jar lacks Vault.class");
  }

  private static void forge(Path file, String from, String to) throws IOException {
    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
    if (bytes.contains(from)) {
      Files.writeString(file, bytes.replace(from, to), StandardCharsets.ISO_8859_1);
    }
  }

  private void signJarAgain() throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(copy.resolve("enclave.jar"))) {
      Files.delete(jar.getPath("META-INF/GENET.SF"));
      Files.delete(jar.getPath("META-INF/GENET.RSA"));
      Files.writeString(jar.getPath("META-INF/MANIFEST.MF"), "Manifest-Version: 1.0\n");
    }
    Jars.sign(copy.resolve("enclave.jar"), keystore, "release", "GENET");
  }

  private Outcome signAndVerify(String... options) throws IOException {
    Files.delete(copy.resolve(DigestList.LIST));
    Files.delete(copy.resolve(DigestList.SIGNATURE));
    DigestList.write(copy, SigningKeys.choose(keystore, null, password, Optional::empty));
    return Outcome.ofGenet(
        Stream.concat(Stream.of("verify", copy.toString()), Arrays.stream(options)).toList());
  }
}
