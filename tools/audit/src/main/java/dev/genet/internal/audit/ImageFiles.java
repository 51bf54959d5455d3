package dev.genet.internal.audit;

import com.google.gson.JsonArray;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The file system that an image's layers add up to. A later layer can change a file of an earlier
 * one by its name, through a link, or by a whiteout.
 */
public final class ImageFiles {
  private static final Path ROOT = Path.of("/");
  private static final String WHITEOUT = ".wh.";
  private static final String OPAQUE = ".wh..wh..opq";
  private static final int MOST_LINKS = 40;
  private static final long MOST_KEPT_BYTES = 8L << 30;

  /**
   * Anything but a folder.
   *
   * @param link where it leads, if it is a symbolic link
   * @param copy its contents, if it is a regular file that was wanted
   */
  private record Node(int layer, @Nullable String link, @Nullable Path copy) {}

  private final NavigableMap<String, Node> nodes = new TreeMap<>();
  private final Predicate<Path> wanted;
  private final Path scratch;
  private long keptBytes;

  /** Copies the {@code wanted} files into {@code scratch}. */
  public ImageFiles(ImageArchive image, Predicate<Path> wanted, Path scratch) throws IOException {
    this.wanted = wanted;
    this.scratch = scratch;
    JsonArray digests = image.settings().getAsJsonObject("rootfs").getAsJsonArray("diff_ids");
    if (digests.size() != image.layers().size()) {
      throw new IOException("its configuration lists other layers");
    }
    for (int layer = 0; layer < digests.size(); layer++) {
      try (DigestInputStream bytes =
          new DigestInputStream(
              ImageArchive.uncompressed(image.layers().get(layer)),
              DigestUtils.getSha256Digest())) {
        // Some tools leave out the padding after the last file, and container runtimes accept that.
        InputStream padding = new ByteArrayInputStream(new byte[TarConstants.DEFAULT_BLKSIZE]);
        TarArchiveInputStream tar =
            new TarArchiveInputStream(
                new SequenceInputStream(CloseShieldInputStream.wrap(bytes), padding));
        for (TarArchiveEntry entry = tar.getNextEntry();
            entry != null;
            entry = tar.getNextEntry()) {
          apply(layer, entry, tar);
        }
        bytes.transferTo(OutputStream.nullOutputStream());
        String digest = "sha256:" + HexFormat.of().formatHex(bytes.getMessageDigest().digest());
        if (!digest.equals(digests.get(layer).getAsString())) {
          throw new IOException(
              "layer " + (layer + 1) + " is not the one that its configuration names");
        }
      }
    }
  }

  /** Of all but the folders. */
  public Stream<Path> paths() {
    return nodes.keySet().stream().map(Path::of);
  }

  /** Null unless the path itself is a wanted, regular file. */
  @Nullable Path copyOf(Path path) {
    Node node = nodes.get(path.toString());
    return node == null ? null : node.copy();
  }

  private void apply(int layer, TarArchiveEntry entry, InputStream contents) throws IOException {
    Path named = ROOT.resolve(entry.getName()).normalize();
    if (named.getParent() == null) {
      return;
    }
    Path folder = resolve(named.getParent(), new int[1]);
    String name = named.getFileName().toString();
    Path path = folder.resolve(name);
    if (name.equals(OPAQUE)) {
      below(folder).values().removeIf(node -> node.layer() < layer);
    } else if (name.startsWith(WHITEOUT)) {
      remove(folder.resolve(name.substring(WHITEOUT.length())).normalize());
    } else if (entry.isDirectory()) {
      nodes.remove(path.toString());
    } else {
      remove(path);
      String link = entry.isSymbolicLink() ? entry.getLinkName() : null;
      if (entry.isLink()) {
        // A hard link to a symbolic link is one too.
        Path other = ROOT.resolve(entry.getLinkName()).normalize();
        Node same =
            nodes.get(
                resolve(other.resolveSibling(""), new int[1])
                    .resolve(other.getFileName())
                    .toString());
        link = same == null ? null : same.link();
      }
      boolean isRegular = entry.getLinkFlag() == TarConstants.LF_NORMAL || entry.getLinkFlag() == 0;
      nodes.put(
          path.toString(),
          new Node(layer, link, isRegular && wanted.test(path) ? keep(entry, contents) : null));
    }
  }

  private Path keep(TarArchiveEntry entry, InputStream contents) throws IOException {
    keptBytes += entry.getRealSize();
    if (keptBytes > MOST_KEPT_BYTES) {
      throw new IOException("its enclave and archive take more than 8 GiB");
    }
    Path copy = Files.createTempFile(scratch, "file", "");
    try (OutputStream out = Files.newOutputStream(copy)) {
      contents.transferTo(out);
    }
    return copy;
  }

  private Path resolve(Path folder, int[] followed) throws IOException {
    Path resolved = ROOT;
    for (Path part : folder) {
      Path next = resolved.resolve(part).normalize();
      Node node = nodes.get(next.toString());
      String link = node == null ? null : node.link();
      if (link != null && ++followed[0] > MOST_LINKS) {
        throw new IOException(next + " is in a loop of links");
      }
      resolved = link == null ? next : resolve(resolved.resolve(link), followed);
    }
    return resolved;
  }

  private void remove(Path path) {
    nodes.remove(path.toString());
    below(path).clear();
  }

  /** The digit 0 is the character after the slash. */
  private Map<String, Node> below(Path folder) {
    String name = folder.equals(ROOT) ? "" : folder.toString();
    return nodes.subMap(name + "/", name + "0");
  }
}
