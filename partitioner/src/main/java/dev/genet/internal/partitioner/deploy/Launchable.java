package dev.genet.internal.partitioner.deploy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.code.Program;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to start an archive.
 *
 * @param lacking the given libraries that it does not hold
 * @param release the Java that its own classes need
 */
public record Launchable(Manifest manifest, List<Path> lacking, int release) {
  private static final int MAJOR_VERSION = 6;

  public static Launchable of(Path path, List<Path> libraries) throws IOException {
    for (Path library : libraries) {
      if (!Files.exists(library)) {
        throw new BadInputException(library, "does not exist. Check the path. [GEN401]");
      }
    }
    try (ApplicationArchive archive = ApplicationArchive.open(path)) {
      Zip zip = archive.zip;
      Manifest manifest =
          zip.has(JarFile.MANIFEST_NAME)
              ? new Manifest(new ByteArrayInputStream(zip.read(JarFile.MANIFEST_NAME)))
              : new Manifest();
      // Other layouts have their own class loader, and all their libraries inside.
      return new Launchable(
          manifest,
          archive.layout == Layout.JAR ? archive.lacking(libraries) : List.of(),
          releaseOf(zip));
    }
  }

  public @Nullable String mainClass() {
    return manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
  }

  private static int releaseOf(Zip zip) {
    return zip.files().stream()
        .filter(file -> file.endsWith(".class") && !file.contains("META-INF/versions/"))
        .map(zip::read)
        .filter(bytes -> bytes.length > MAJOR_VERSION + 1)
        .mapToInt(bytes -> Program.releaseOf(ByteBuffer.wrap(bytes).getChar(MAJOR_VERSION)))
        .max()
        .orElse(0);
  }
}
