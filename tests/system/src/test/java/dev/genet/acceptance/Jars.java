package dev.genet.acceptance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes JARs and keys with the JDK's own tools. */
final class Jars {
  static final String PASSWORD = "secret word";

  private Jars() {}

  static Path pack(Path classes, Path jar, String manifest) throws IOException {
    Path manifestFile =
        Files.writeString(
            Files.createTempFile(classes.getParent(), "manifest", null), manifest + "\n");
    Files.createDirectories(jar.getParent());
    Outcome.of(
            List.of(
                App.jdkTool("jar"),
                "cfm",
                jar.toString(),
                manifestFile.toString(),
                "-C",
                classes.toString(),
                "."))
        .succeeded();
    return jar;
  }

  static Path addKey(Path keystore, String alias, String algorithm) {
    Outcome.of(
            List.of(
                App.jdkTool("keytool"),
                "-genkeypair",
                "-keystore",
                keystore.toString(),
                "-storepass",
                PASSWORD,
                "-alias",
                alias,
                "-keyalg",
                algorithm,
                "-dname",
                "CN=" + alias))
        .succeeded();
    return keystore;
  }

  static void sign(Path jar, Path keystore, String alias, String signatureName) {
    Outcome.of(
            List.of(
                App.jdkTool("jarsigner"),
                "-sigfile",
                signatureName,
                "-keystore",
                keystore.toString(),
                "-storepass",
                PASSWORD,
                jar.toString(),
                alias))
        .succeeded();
  }
}
