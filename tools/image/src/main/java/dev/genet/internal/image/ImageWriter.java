package dev.genet.internal.image;

import com.google.cloud.tools.jib.api.CacheDirectoryCreationException;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryException;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.ImageFormat;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import com.google.common.base.Throwables;
import dev.genet.internal.audit.ImageArchive;
import dev.genet.internal.audit.ImageFiles;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;

/** Puts the libraries, the unpacked enclave and the archive on a base, each in a layer. */
final class ImageWriter {
  /** A number, since Kubernetes cannot tell that a name is not root's. */
  private static final String USER = "65532:65532";

  private final ImageRequest request;
  private final Path scratch;
  private final Consumer<String> progress;

  ImageWriter(ImageRequest request, Path scratch, Consumer<String> progress) {
    this.request = request;
    this.scratch = scratch;
    this.progress = progress;
  }

  List<String> write() throws IOException {
    requireReplaceable();
    ImageReference name = name();
    progress.accept("Unpacking the enclave");
    UnpackedEnclave enclave = UnpackedEnclave.of(request.archive(), scratch.resolve("cache"));
    HostProgram host = new HostProgram(request);
    String named = request.base();
    BaseImage base =
        named != null
            ? new BaseImage(named)
            : BaseImage.usualFor(Math.max(enclave.release(), host.release));

    progress.accept("Building on " + base.name());
    Path oci = scratch.resolve("oci.tar");
    Containerizer target =
        Containerizer.to(TarImage.at(oci).named(name))
            .setApplicationLayersCache(scratch.resolve("layers"))
            .setToolName("genet");
    JibContainerBuilder builder = base.open(enclave.architecture(), target, scratch);
    describe(builder, enclave, host);
    try {
      builder.containerize(target);
    } catch (InterruptedException
        | RegistryException
        | CacheDirectoryCreationException
        | ExecutionException e) {
      throw new BadInputException(
          base.name(),
          "cannot serve as the base ("
              + Throwables.getRootCause(e).getMessage()
              + "). Check its name and docker login, or name a tar file of it. [GEN451]");
    }

    ImageArchive image =
        ImageArchive.unpack(oci, Files.createDirectory(scratch.resolve("blobs")), null);
    requireThatItCanRun(image, enclave, base);
    WholeFile.publish(
        request.output(),
        PosixFilePermissions.fromString("rw-r--r--"),
        out -> ImageTar.writeForAll(oci, image, name.toStringWithQualifier(), out));
    List<String> summary =
        new ArrayList<>(
            List.of("Image: " + name.toStringWithQualifier(), "Digest: " + image.digest()));
    enclave.labels().forEach((label, value) -> summary.add(label + ": " + value));
    return summary;
  }

  private void describe(JibContainerBuilder builder, UnpackedEnclave enclave, HostProgram host)
      throws IOException {
    SortedMap<String, String> labels = enclave.labels();
    labels.put("dev.genet.format", "1");
    labels.put("dev.genet.archive", host.destination.toString());
    FileEntriesLayer unpacked =
        FileEntriesLayer.builder()
            .setName("enclave")
            .addEntryRecursive(
                enclave.folder(), AbsoluteUnixPath.get(HostProgram.CACHE).resolve(enclave.digest()))
            .build();
    builder
        .setFormat(ImageFormat.OCI)
        .setPlatforms(Set.of(new Platform(enclave.architecture(), "linux")))
        .setFileEntriesLayers(host.libraryLayer(), unpacked, host.archiveLayer())
        .setLabels(labels)
        .setUser(USER);
    if (host.command().isEmpty()) {
      builder.addEnvironmentVariable("JDK_JAVA_OPTIONS", String.join(" ", HostProgram.JVM_OPTIONS));
    } else {
      builder
          .setEntrypoint(host.command())
          .setWorkingDirectory(AbsoluteUnixPath.fromPath(host.destination.resolveSibling("")));
    }
  }

  private void requireThatItCanRun(ImageArchive image, UnpackedEnclave enclave, BaseImage base)
      throws IOException {
    ImageFiles files;
    try {
      files = new ImageFiles(image, any -> false, scratch);
    } catch (IOException e) {
      throw new BadInputException(
          base.name(),
          "has a layer that cannot be read ("
              + e.getMessage()
              + "). Name a base whose layers are intact, and plain or compressed with gzip. [GEN451]");
    }
    Set<String> present =
        files
            .paths()
            .filter(path -> !path.startsWith(HostProgram.CACHE))
            .map(path -> path.getFileName().toString())
            .collect(Collectors.toSet());
    List<String> missing = new ArrayList<>(List.of("java"));
    missing.addAll(enclave.needs());
    missing.removeAll(present);
    if (!missing.isEmpty()) {
      throw new BadInputException(
          base.name(),
          "lacks what the program needs to start: "
              + String.join(", ", missing)
              + ". Name a base with a JVM and glibc, and with Gramine for its back ends. [GEN451]");
    }
  }

  /** By default that of the archive. */
  private ImageReference name() {
    String words =
        FilenameUtils.getBaseName(request.archive().toString())
            .toLowerCase(Locale.ROOT)
            .replaceFirst("-genet$", "")
            .replaceAll("[^a-z0-9]+", " ")
            .strip()
            .replace(' ', '-');
    return BaseImage.referenceOf(
        Objects.requireNonNullElse(request.name(), words.isEmpty() ? "app" : words));
  }

  private void requireReplaceable() throws IOException {
    Path output = request.output();
    String base = request.base();
    if (Files.exists(output)
        && (!ImageTar.isOwn(output)
            || (base != null
                && Files.exists(Path.of(base))
                && Files.isSameFile(output, Path.of(base))))) {
      throw new BadInputException(
          output,
          "is the base, or no image that Genet wrote, and would be replaced. Name another file. [GEN406]");
    }
  }
}
