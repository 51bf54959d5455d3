package dev.genet.internal.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.genet.internal.audit.ImageArchive;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarFile;

/** Writes the manifest.json by which Docker and Jib read an image's tar file. */
final class ImageTar {
  private ImageTar() {}

  /** With nothing of OCI's layout. */
  static void writeForDocker(ImageArchive image, Path tar) throws IOException {
    // Jib takes all layers to be compressed if the first is.
    boolean anyIsPlain = false;
    for (Path layer : image.layers()) {
      anyIsPlain |= !ImageArchive.isCompressed(layer);
    }
    try (TarArchiveOutputStream out =
        new TarArchiveOutputStream(new BufferedOutputStream(Files.newOutputStream(tar)))) {
      List<String> names = new ArrayList<>();
      for (Path layer : image.layers()) {
        String name = "layer-" + names.size();
        add(
            name,
            anyIsPlain && ImageArchive.isCompressed(layer)
                ? uncompress(layer, tar.resolveSibling(name))
                : layer,
            out);
        names.add(name);
      }
      add("config.json", image.config(), out);
      addManifest("config.json", names, List.of(), out);
    }
  }

  /** Adds to OCI's layout, as {@code docker save} does. {@code image} is what {@code oci} holds. */
  static void writeForAll(Path oci, ImageArchive image, String name, OutputStream tar)
      throws IOException {
    try (TarArchiveInputStream in =
            new TarArchiveInputStream(new BufferedInputStream(Files.newInputStream(oci)));
        TarArchiveOutputStream out = new TarArchiveOutputStream(tar)) {
      Set<String> written = new HashSet<>();
      for (TarArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        if (written.add(entry.getName())) {
          begin(entry.getName(), entry.getSize(), out);
          in.transferTo(out);
          out.closeArchiveEntry();
        }
      }
      List<String> layers = new ArrayList<>();
      for (Path layer : image.layers()) {
        layers.add(blobOf(layer));
      }
      addManifest(blobOf(image.config()), layers, List.of(name), out);
    }
  }

  /**
   * Whether it has Docker's manifest and Genet's labels, as what {@link #writeForAll} wrote has.
   */
  static boolean isOwn(Path tar) {
    try (TarFile files = new TarFile(tar)) {
      JsonObject image =
          JsonParser.parseString(textOf("manifest.json", files))
              .getAsJsonArray()
              .get(0)
              .getAsJsonObject();
      return textOf(image.get("Config").getAsString(), files)
          .contains(UnpackedEnclave.LABEL + "digest");
    } catch (IOException | RuntimeException somethingElse) {
      return false;
    }
  }

  private static String textOf(String name, TarFile files) throws IOException {
    TarArchiveEntry entry =
        files.getEntries().stream()
            .filter(one -> one.getName().equals(name))
            .findFirst()
            .orElseThrow();
    return new String(files.getInputStream(entry).readNBytes(1 << 20), UTF_8);
  }

  private static Path uncompress(Path layer, Path copy) throws IOException {
    try (InputStream in = ImageArchive.uncompressed(layer)) {
      Files.copy(in, copy);
    }
    return copy;
  }

  private static String blobOf(Path file) throws IOException {
    return "blobs/sha256/" + MoreFiles.asByteSource(file).hash(Hashing.sha256());
  }

  private static void addManifest(
      String config, List<String> layers, List<String> tags, TarArchiveOutputStream out)
      throws IOException {
    Map<String, Object> image =
        new TreeMap<>(Map.of("Config", config, "Layers", layers, "RepoTags", tags));
    byte[] json = new Gson().toJson(List.of(image)).getBytes(UTF_8);
    begin("manifest.json", json.length, out);
    out.write(json);
    out.closeArchiveEntry();
  }

  private static void add(String name, Path file, TarArchiveOutputStream out) throws IOException {
    begin(name, Files.size(file), out);
    Files.copy(file, out);
    out.closeArchiveEntry();
  }

  private static void begin(String name, long size, TarArchiveOutputStream out) throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(size);
    entry.setModTime(0);
    out.putArchiveEntry(entry);
  }
}
