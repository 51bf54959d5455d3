package dev.genet.internal.model.classpath;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Key;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A JAR on the class path. Of a multi-release JAR it shows the files for the enclave's Java. */
final class Jar implements Container {
  private final Path path;
  private final JarSummary summary;
  private final ZipFile zip;

  Jar(Path path, JdkTarget target, Cache cache) {
    this.path = path;
    try {
      Key key =
          Key.of("jar-summary")
              .with(target.name())
              .with(cache.isOn() ? cache.digestOf(List.of(path)) : "");
      JarSummary known = cache.find(key, JarSummary.FORMAT);
      summary = known != null ? known : JarSummary.of(path, target);
      if (known == null) {
        cache.put(key, JarSummary.FORMAT, summary);
      }
      zip = new ZipFile(path.toFile());
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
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
    return summary.files();
  }

  @Override
  public Manifest manifest() {
    return summary.manifest();
  }

  @Override
  public boolean isArchive() {
    return true;
  }

  @Override
  public byte[] read(String file) {
    ZipEntry entry = zip.getEntry(summary.versioned().getOrDefault(file, file));
    if (entry == null) {
      throw damaged(file + " is gone");
    }
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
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
    zip.close();
  }

  private BadInputException damaged(@Nullable String detail) {
    return new BadInputException(
        path, "is damaged, or not a JAR (" + detail + "). Download or build it again. [GEN402]");
  }
}
