package dev.genet.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A container image with an enclave: checks its folder, its labels and the archive that uses it.
 */
final class EnclaveImage {
  private static final Path CACHE = Path.of("/opt/genet");
  private static final String PREFIX = "dev.genet.";

  /**
   * What identifies an image. The keys of its JSON are these names.
   *
   * @param digest that of its manifest, by which a registry knows it; Docker's older files have
   *     none
   * @param id the digest of its configuration
   */
  record Identity(@Nullable String digest, String id, SortedMap<String, String> labels) {
    List<String> summary() {
      return List.of(
          (digest == null ? "The image with the ID " + id : "The image " + digest)
              + " holds this enclave, and its labels and its archive name it.",
          "The rest of the image, such as its base, the host's code and how it starts, was not checked.");
    }
  }

  private final SortedMap<String, String> labels = new TreeMap<>();
  private final List<String> problems = new ArrayList<>();

  private EnclaveImage() {}

  static Demands.Finding check(Path tar, Demands demands) {
    try {
      Path scratch = Files.createTempDirectory("genet-image");
      try {
        return new EnclaveImage().check(tar, demands, scratch);
      } finally {
        PathUtils.deleteDirectory(scratch);
      }
    } catch (AuditException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw ImageArchive.damaged(tar, e);
    }
  }

  private Demands.Finding check(Path tar, Demands demands, Path scratch) throws IOException {
    ImageArchive image =
        ImageArchive.unpack(tar, Files.createDirectory(scratch.resolve("blobs")), null);
    readLabels(image.settings().getAsJsonObject("config"));
    String digest = labels.getOrDefault(PREFIX + "enclave.digest", "");
    if (!"1".equals(labels.get(PREFIX + "format")) || !digest.matches("[0-9a-f]{64}")) {
      throw new AuditException(
          tar
              + " has no labels of an enclave in a format that this Genet knows. Name an image that genet image made. [GEN805]");
    }
    Path inImage = CACHE.resolve(digest);
    Path archive = Path.of(labels.getOrDefault(PREFIX + "archive", ""));
    ImageFiles files =
        new ImageFiles(image, path -> path.startsWith(inImage) || path.equals(archive), scratch);
    Path folder = Files.createDirectory(scratch.resolve("enclave"));
    for (Path path : files.paths().filter(path -> path.startsWith(inImage)).toList()) {
      Path copy = files.copyOf(path);
      if (copy == null || path.equals(inImage)) {
        problems.add(path + " is a link or a special file.");
      } else {
        Files.copy(copy, withParents(folder.resolve(inImage.relativize(path))));
      }
    }
    Demands.Finding finding = demands.check(folder);
    if (finding.problems().isEmpty()) {
      checkLabels(folder, finding);
      checkArchive(files.copyOf(archive), folder, digest);
    }
    return finding.in(
        new Identity(image.digest(), "sha256:" + Sha256.of(image.config()), labels), problems);
  }

  private static Path withParents(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return file;
  }

  private void readLabels(@Nullable JsonObject config) {
    JsonElement all = config == null ? null : config.get("Labels");
    if (all != null && all.isJsonObject()) {
      all.getAsJsonObject().entrySet().stream()
          .filter(label -> label.getKey().startsWith(PREFIX))
          .forEach(label -> labels.put(label.getKey(), label.getValue().getAsString()));
    }
  }

  private void checkLabels(Path folder, Demands.Finding finding) throws IOException {
    Jail jail = Jail.in(folder);
    Map<String, String> expected =
        new TreeMap<>(
            Map.of(
                "digest", Sha256.of(folder.resolve("digests.txt")),
                "signer", finding.signer().replaceFirst("(?s).* (\\w+)\\)$", "$1"),
                "backend", jail.backend(),
                "product", String.valueOf(jail.product()),
                "security-version", String.valueOf(jail.securityVersion())));
    SgxIdentity sgx = finding.sgx();
    if (sgx != null) {
      expected.putAll(Map.of("mrenclave", sgx.mrenclave(), "mrsigner", sgx.mrsigner()));
    }
    String ofEnclave = PREFIX + "enclave.";
    TreeSet<String> names = new TreeSet<>(expected.keySet());
    labels.keySet().stream()
        .filter(name -> name.startsWith(ofEnclave))
        .forEach(name -> names.add(name.substring(ofEnclave.length())));
    for (String name : names) {
      if (!Objects.equals(labels.get(ofEnclave + name), expected.get(name))) {
        problems.add(
            "The label %s is %s, and the enclave has %s."
                .formatted(
                    ofEnclave + name,
                    labels.getOrDefault(ofEnclave + name, "missing"),
                    expected.getOrDefault(name, "none")));
      }
    }
  }

  /** It must have the enclave's proxies and tables, and ask for this folder. */
  private void checkArchive(@Nullable Path archive, Path folder, String digest) throws IOException {
    if (archive == null) {
      problems.add("The archive that the label " + PREFIX + "archive names is missing.");
      return;
    }
    String descriptor =
        "META-INF/genet/enclaves/"
            + Files.readString(folder.resolve("build.txt")).strip()
            + "/embedded.txt";
    try (ZipFile app = new ZipFile(archive.toFile());
        ZipFile host = new ZipFile(folder.resolve("host.jar").toFile())) {
      ZipEntry found =
          app.stream()
              .filter(entry -> entry.getName().endsWith(descriptor))
              .findFirst()
              .orElse(null);
      if (found == null || !new String(bytesOf(app, found), UTF_8).endsWith("\n" + digest + "\n")) {
        problems.add("The image's archive starts another enclave, or none.");
        return;
      }
      String classes = found.getName().substring(0, found.getName().length() - descriptor.length());
      for (ZipEntry own : Collections.list(host.entries())) {
        ZipEntry deployed = app.getEntry(classes + own.getName());
        if (own.getName().matches(".*\\.class|META-INF/genet/.*[^/]")
            && (deployed == null || !Arrays.equals(bytesOf(app, deployed), bytesOf(host, own)))) {
          problems.add("The image's archive has another " + own.getName() + " than host.jar.");
        }
      }
    }
  }

  private static byte[] bytesOf(ZipFile zip, ZipEntry entry) throws IOException {
    return zip.getInputStream(entry).readAllBytes();
  }
}
