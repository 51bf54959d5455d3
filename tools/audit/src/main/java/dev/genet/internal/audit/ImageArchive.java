package dev.genet.internal.audit;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The one container image in a tar file, which has OCI's layout, that of {@code docker save}, or
 * both.
 *
 * @param digest that of its OCI manifest, if it has one
 * @param layers lowest first, and compressed as they came
 */
public record ImageArchive(@Nullable String digest, Path config, List<Path> layers) {
  private static final long LARGEST = 32L << 30;
  private static final int DEEPEST_INDEX = 4;

  /**
   * Checks the digests of OCI's layout.
   *
   * @param scratch an empty folder, which gets the image's files
   * @param architecture which image to take from several, or null if there must be only one
   */
  public static ImageArchive unpack(Path tar, Path scratch, @Nullable String architecture) {
    try {
      return new Reader(tar, scratch).image(architecture);
    } catch (IOException | RuntimeException e) {
      throw damaged(tar, e);
    }
  }

  static AuditException damaged(Path tar, Exception cause) {
    return new AuditException(
        tar
            + " is damaged, or not an archive of one container image ("
            + (cause.getClass() == IOException.class ? cause.getMessage() : cause)
            + "). Name a file from genet image, docker save or skopeo copy. [GEN805]");
  }

  public static boolean isCompressed(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(2);
      return GzipCompressorInputStream.matches(head, head.length);
    }
  }

  public static InputStream uncompressed(Path file) throws IOException {
    return isCompressed(file)
        ? new GZIPInputStream(Files.newInputStream(file), 1 << 16)
        : new BufferedInputStream(Files.newInputStream(file));
  }

  /** Its configuration. */
  public JsonObject settings() throws IOException {
    return jsonIn(config).getAsJsonObject();
  }

  private static JsonElement jsonIn(Path file) throws IOException {
    return JsonParser.parseString(Files.readString(file));
  }

  /** The tar's names never become paths: each of its files is stored under a number. */
  private static final class Reader {
    private final Map<Path, Path> files = new HashMap<>();
    private final Map<Path, Path> links = new HashMap<>();

    Reader(Path tar, Path scratch) throws IOException {
      long total = 0;
      int count = 0;
      try (TarArchiveInputStream in = new TarArchiveInputStream(uncompressed(tar))) {
        for (TarArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
          Path name = Path.of(entry.getName()).normalize();
          total += entry.getRealSize();
          if (total > LARGEST) {
            throw new IOException("it holds more than 32 GiB");
          } else if (entry.isSymbolicLink()) {
            // Older Dockers write a layer that repeats in this way.
            links.put(name, name.resolveSibling(entry.getLinkName()).normalize());
          } else if (!entry.isDirectory()) {
            Path file = scratch.resolve(String.valueOf(count++));
            Files.copy(in, file);
            if (files.put(name, file) != null) {
              throw new IOException("it has " + name + " twice");
            }
          }
        }
      }
    }

    ImageArchive image(@Nullable String architecture) throws IOException {
      boolean isDockers = files.containsKey(Path.of("manifest.json"));
      if (isDockers && !files.containsKey(Path.of("index.json"))) {
        return ofDocker();
      }
      List<JsonObject> manifests = new ArrayList<>();
      addManifests(jsonIn(file("index.json")).getAsJsonObject(), architecture, manifests, 0);
      JsonObject descriptor =
          onlyOf(
              manifests.stream().map(found -> found.get("digest")).distinct().count(), manifests);
      JsonObject manifest = jsonIn(blob(descriptor)).getAsJsonObject();
      List<Path> layers = new ArrayList<>();
      for (JsonElement layer : manifest.getAsJsonArray("layers")) {
        layers.add(blob(layer.getAsJsonObject()));
      }
      Path config = blob(manifest.getAsJsonObject("config"));
      if (isDockers && Files.mismatch(config, ofDocker().config()) >= 0) {
        throw new IOException("Docker and containerd would load different images from it");
      }
      return new ImageArchive(descriptor.get("digest").getAsString(), config, layers);
    }

    private ImageArchive ofDocker() throws IOException {
      List<JsonElement> images = jsonIn(file("manifest.json")).getAsJsonArray().asList();
      JsonObject image = onlyOf(images.size(), images).getAsJsonObject();
      List<Path> layers = new ArrayList<>();
      for (JsonElement layer : image.getAsJsonArray("Layers")) {
        layers.add(file(layer.getAsString()));
      }
      return new ImageArchive(null, file(image.get("Config").getAsString()), layers);
    }

    /** An index also lists attestations, and platforms that were not saved. */
    private void addManifests(
        JsonObject index, @Nullable String architecture, List<JsonObject> found, int depth)
        throws IOException {
      for (JsonElement element : index.getAsJsonArray("manifests")) {
        JsonObject descriptor = element.getAsJsonObject();
        JsonObject platform = descriptor.getAsJsonObject("platform");
        if (platform != null
            && !(isOf(platform, architecture) && files.containsKey(Path.of(nameOf(descriptor))))) {
          continue;
        }
        JsonObject listed = jsonIn(blob(descriptor)).getAsJsonObject();
        if (!listed.has("manifests")) {
          found.add(descriptor);
        } else if (depth < DEEPEST_INDEX) {
          addManifests(listed, architecture, found, depth + 1);
        } else {
          throw new IOException("its indexes nest too deeply");
        }
      }
    }

    private static boolean isOf(JsonObject platform, @Nullable String architecture) {
      return platform.get("os").getAsString().equals("linux")
          && (architecture == null
              || platform.get("architecture").getAsString().equals(architecture));
    }

    private static <T> T onlyOf(long distinct, List<T> images) throws IOException {
      if (distinct != 1) {
        throw new IOException("it holds " + distinct + " suitable images");
      }
      return images.get(0);
    }

    private static String nameOf(JsonObject descriptor) {
      return "blobs/" + descriptor.get("digest").getAsString().replace(':', '/');
    }

    private Path blob(JsonObject descriptor) throws IOException {
      String name = nameOf(descriptor);
      if (!name.equals("blobs/sha256/" + Sha256.of(file(name)))) {
        throw new IOException(name + " has another digest");
      }
      return file(name);
    }

    private Path file(String name) throws IOException {
      Path key = Path.of(name).normalize();
      Path file = files.get(Objects.requireNonNullElse(links.get(key), key));
      if (file == null) {
        throw new IOException("it lacks " + name);
      }
      return file;
    }
  }
}
