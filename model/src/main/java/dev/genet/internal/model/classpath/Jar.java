package dev.genet.internal.model.classpath;

import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A JAR on the class path. Of a multi-release JAR it shows the files for Java 17. */
final class Jar implements Container {
  private final Path path;
  private final JarFile jar;
  private final SortedSet<String> files;
  private final Manifest manifest;

  Jar(Path path) {
    this.path = path;
    Runtime.Version release = Runtime.Version.parse(String.valueOf(JdkTarget.JDK_17.release()));
    try {
      jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, release);
      manifest = Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new);
      files =
          jar.versionedStream()
              .filter(entry -> !entry.isDirectory())
              .map(JarEntry::getName)
              .collect(Collectors.toCollection(TreeSet::new));
    } catch (IOException | IllegalArgumentException e) {
      throw damaged(e.getMessage());
    }
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String label() {
    return String.valueOf(path.getFileName());
  }

  @Override
  public SortedSet<String> files() {
    return files;
  }

  @Override
  public Manifest manifest() {
    return manifest;
  }

  @Override
  public boolean isArchive() {
    return true;
  }

  @Override
  public byte[] read(String file) {
    JarEntry entry = jar.getJarEntry(file);
    try (CheckedInputStream in = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
      byte[] bytes = in.readAllBytes();
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException("wrong checksum");
      }
      return bytes;
    } catch (IOException e) {
      throw damaged(file + ": " + e.getMessage());
    }
  }

  @Override
  public void close() throws IOException {
    jar.close();
  }

  private BadInputException damaged(@Nullable String detail) {
    return new BadInputException(
        path, "is damaged, or not a JAR (" + detail + "). Download or build it again.");
  }
}
