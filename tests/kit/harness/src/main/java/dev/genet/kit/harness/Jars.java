package dev.genet.kit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;

/** Makes JARs and keys with the JDK's own tools. */
public final class Jars {
  public static final String PASSWORD = "secret word";

  private Jars() {}

  public static Path pack(Path classes, Path jar, String manifest) throws IOException {
    Path manifestFile =
        Files.writeString(
            Files.createTempFile(classes.getParent(), "manifest", null), manifest + "\n");
    Files.createDirectories(jar.getParent());
    int status =
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(
                System.out,
                System.err,
                "cfm",
                jar.toString(),
                manifestFile.toString(),
                "-C",
                classes.toString(),
                ".");
    assertThat(status).isZero();
    return jar;
  }

  public static Path addKey(Path keystore, String alias, String algorithm) {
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

  public static void sign(Path jar, Path keystore, String alias, String signatureName) {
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
