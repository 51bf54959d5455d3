package dev.genet.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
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
  static ReleaseKey key;
  @TempDir Path copy;

  @BeforeAll
  static void partition() throws IOException {
    key = ReleaseKey.in(shared);
    app =
        App.compile(
            shared,
            "public class Main { public static void main(String[] a) { Vault.run(); } }",
            "class Vault { static void run() {} }");
    app.configure("Vault").tryPartition(key.options()).succeeded();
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

  @Slow
  @Test
  void jdkMustBeTheOriginal() throws IOException {
    forge(copy.resolve("runtime/lib/modules"), ORIGINAL_TEXT, FORGED_TEXT);
    try (FileSystem jar = FileSystems.newFileSystem(copy.resolve("enclave.jar"));
        Stream<Path> classes = Files.walk(jar.getPath("java"))) {
      for (Path file : classes.filter(Files::isRegularFile).toList()) {
        forge(file, ORIGINAL_TEXT, FORGED_TEXT);
      }
    }
    key.signJarAgain(copy);
    Files.write(copy.resolve("runtime/lib/libzip.so"), new byte[1], StandardOpenOption.APPEND);
    assertThat(signAndVerify().succeeded()).contains("were not compared with an original");
    assertThat(signAndVerify("--jdk", app.javaHome.toString()).err())
        .contains(
            "java.util.HashMap#<init>(int, float) differs from the original",
            "runtime/lib/libzip.so is not the JDK's");
  }

  @Slow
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
    key.signJarAgain(copy);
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

  private Outcome signAndVerify(String... options) throws IOException {
    key.signFolderAgain(copy);
    return Outcome.ofGenet(
        Stream.concat(Stream.of("verify", copy.toString()), Arrays.stream(options)).toList());
  }
}
