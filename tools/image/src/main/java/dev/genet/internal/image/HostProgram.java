package dev.genet.internal.image;

import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.partitioner.deploy.Launchable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the archive and its libraries lie in the image, and what starts them. */
final class HostProgram {
  static final String CACHE = "/opt/genet";
  static final List<String> JVM_OPTIONS =
      List.of("-Dgenet.cache=" + CACHE, "--enable-native-access=ALL-UNNAMED");

  final Path destination;
  final int release;
  private final Path archive;
  private final @Nullable String mainClass;
  private final boolean startsItself;

  /** The files by their places in the image. */
  private final Map<Path, Path> libraries = new LinkedHashMap<>();

  /** The places of those that the manifest does not name. */
  private final List<Path> classPath = new ArrayList<>();

  HostProgram(ImageRequest request) throws IOException {
    archive = request.archive();
    String given = request.destination();
    if (given != null && !given.matches("(/[^/:]+)+")) {
      throw new BadInputException(
          given,
          "is no absolute path of a file. Give one without a colon, such as /app/app.jar. [GEN450]");
    }
    destination = Path.of(given != null ? given : "/app/" + plain(archive)).normalize();
    Launchable launchable = Launchable.of(archive, request.libraries());
    release = launchable.release();
    mainClass = request.mainClass() != null ? request.mainClass() : launchable.mainClass();
    if (mainClass == null && (given == null || request.base() == null)) {
      throw new BadInputException(
          archive,
          "has no Main-Class. Name the main class, or else a server as the base and the destination at which it deploys the archive. [GEN450]");
    }
    List<Path> named = ClassPath.namedBy(launchable.manifest(), archive);
    List<Path> places = ClassPath.namedBy(launchable.manifest(), destination);
    for (int i = 0; i < named.size(); i++) {
      // An entry such as "." would take all that lies beside the archive into the image.
      if (Files.exists(named.get(i))
          && !archive.toAbsolutePath().normalize().startsWith(named.get(i))) {
        libraries.put(places.get(i), named.get(i));
      }
    }
    List<Path> inManifest = List.copyOf(libraries.values());
    for (Path library : launchable.lacking()) {
      if (hasCopyOf(library, inManifest)) {
        continue;
      }
      Path place = destination.resolveSibling("lib/" + plain(library));

      if (libraries.containsKey(place)) {
        // Libraries of different groups may have one name.
        place = destination.resolveSibling("lib/" + libraries.size() + "/" + plain(library));
      }
      libraries.put(place, library);
      classPath.add(place);
    }
    startsItself = classPath.isEmpty() && request.mainClass() == null;
  }

  /** A build copies the libraries that its manifest names from the repository. */
  private static boolean hasCopyOf(Path library, List<Path> files) throws IOException {
    for (Path file : files) {
      if (Files.isSameFile(file, library)
          || (Files.isRegularFile(file)
              && Files.isRegularFile(library)
              && Files.mismatch(file, library) < 0)) {
        return true;
      }
    }
    return false;
  }

  /** A colon would split the class path. */
  private static String plain(Path file) {
    return String.valueOf(file.toAbsolutePath().normalize().getFileName()).replace(':', '_');
  }

  FileEntriesLayer libraryLayer() throws IOException {
    FileEntriesLayer.Builder layer = FileEntriesLayer.builder().setName("libraries");
    for (Map.Entry<Path, Path> library : libraries.entrySet()) {
      layer.addEntryRecursive(
          library.getValue().toRealPath(), AbsoluteUnixPath.fromPath(library.getKey()));
    }
    return layer.build();
  }

  FileEntriesLayer archiveLayer() throws IOException {
    return FileEntriesLayer.builder()
        .setName("archive")
        .addEntry(archive.toRealPath(), AbsoluteUnixPath.fromPath(destination))
        .build();
  }

  /** Empty if the base's server starts the program. */
  List<String> command() {
    if (mainClass == null) {
      return List.of();
    }
    List<String> command = new ArrayList<>(List.of("java"));
    command.addAll(JVM_OPTIONS);
    String path =
        Stream.concat(Stream.of(destination), classPath.stream())
            .map(Path::toString)
            .collect(Collectors.joining(":"));
    command.addAll(startsItself ? List.of("-jar", path) : List.of("-cp", path, mainClass));
    return command;
  }
}
