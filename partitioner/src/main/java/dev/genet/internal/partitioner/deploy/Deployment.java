package dev.genet.internal.partitioner.deploy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.WholeFile;
import dev.genet.internal.partitioner.Partitioner;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Partitions an application's archive into one file to deploy.
 *
 * @param source a JAR or WAR of any {@link Layout}, which stays as it is
 * @param target its copy, with the proxies and the enclave inside
 */
public record Deployment(Path source, Path target) {
  /** The usual target: app-genet.jar for app.jar. */
  public static Path beside(Path source) {
    String name = String.valueOf(source.getFileName());
    return source.resolveSibling(name.replaceFirst("(\\.[^.]*)?$", "-genet$0"));
  }

  /**
   * Writes the request's output folder and then the target, each as a whole or not at all. The
   * request's class path is what the source needs beside itself.
   */
  public Result run(Request request, Consumer<String> progress) {
    try (ApplicationArchive archive = ApplicationArchive.openPlain(source)) {
      requireReplaceable(request.output());
      Result result = Partitioner.run(requestFor(archive, request), progress);
      progress.accept("Packing " + target.getFileName());
      Diagnostics diagnostics = new Diagnostics();
      SortedMap<String, byte[]> additions =
          Additions.from(request.output(), result.files(), request.cache());
      WholeFile.publish(
          target,
          Files.getPosixFilePermissions(source),
          out -> Merge.write(archive, additions, out, diagnostics));
      return new Result(
          result.summary(),
          Stream.concat(result.warnings().stream(), diagnostics.warnings().stream()).toList(),
          result.inputs().stream().filter(input -> !archive.laidOut(input)).toList(),
          result.files());
    } catch (IOException e) {
      throw new BadInputException(
          target,
          "cannot be written ("
              + e
              + "). Check the path, its permissions and the free space. [GEN401]");
    }
  }

  private static Request requestFor(ApplicationArchive archive, Request given) throws IOException {
    Map<Path, String> coordinates = new HashMap<>(given.coordinates());
    for (Zip library : archive.libraries.values()) {
      given.coordinates().entrySet().stream()
          .filter(known -> library.path.endsWith(known.getKey().getFileName()))
          .map(Map.Entry::getValue)
          .min(String::compareTo)
          .ifPresent(known -> coordinates.put(library.path, known));
    }
    return new Request(
        given.configuration(),
        archive.classPathWith(given.classPath()),
        coordinates,
        given.revision(),
        given.output(),
        given.jdk(),
        given.key(),
        given.sgxKey(),
        given.cache());
  }

  private void requireReplaceable(Path folder) throws IOException {
    if (resolved(target).startsWith(resolved(folder))) {
      throw new BadInputException(
          target,
          "is in the output folder, which holds only what is signed. Name another place. [GEN406]");
    }
    if (Files.exists(target) && !isEarlierTarget()) {
      throw new BadInputException(
          target,
          "exists, and Genet did not write it. Move it away, or name another file. [GEN406]");
    }
  }

  private boolean isEarlierTarget() throws IOException {
    try (Zip zip = new Zip(target)) {
      return !Unpacker.enclavesIn(zip).isEmpty();
    } catch (BadInputException notAnArchive) {
      return false;
    }
  }

  /** Follows links as far as the path exists. */
  private static Path resolved(Path given) throws IOException {
    Path path = given.toAbsolutePath();
    Path parent = path.getParent();
    return parent == null || Files.exists(path)
        ? path.toRealPath()
        : resolved(parent).resolve(path.getFileName()).normalize();
  }
}
