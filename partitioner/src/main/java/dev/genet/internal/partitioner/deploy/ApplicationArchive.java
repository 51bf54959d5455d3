package dev.genet.internal.partitioner.deploy;

import dev.genet.internal.host.Gate;
import dev.genet.internal.model.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** The application's archive, with what is nested in it laid out as an ordinary class path. */
final class ApplicationArchive implements Closeable {
  final Zip zip;
  final Layout layout;

  /** The nested JARs by their names in the archive, in the order in which they are searched. */
  final Map<String, Zip> libraries = new LinkedHashMap<>();

  private final Path scratch;
  private final List<Path> classPath = new ArrayList<>();
  private final Set<String> onClassPath = new HashSet<>();

  private ApplicationArchive(Zip zip) throws IOException {
    this.zip = zip;
    layout = Layout.of(zip);
    scratch = Files.createTempDirectory("genet-archive").toRealPath();
  }

  static ApplicationArchive openPlain(Path path) throws IOException {
    ApplicationArchive archive = open(path);
    if (archive.onClassPath.stream().anyMatch(file -> file.startsWith(Gate.ENTRIES))) {
      archive.close();
      throw new BadInputException(
          path, "is partitioned already. Name the archive that it was made from. [GEN405]");
    }
    return archive;
  }

  static ApplicationArchive open(Path path) throws IOException {
    ApplicationArchive archive = new ApplicationArchive(new Zip(path));
    try {
      archive.layOutClasses();
      archive.layOutLibraries();

      return archive;
    } catch (IOException | RuntimeException e) {
      archive.close();
      throw e;
    }
  }

  /** The archive's own class path, and then what it does not hold of the provided one. */
  List<Path> classPathWith(List<Path> provided) throws IOException {
    List<Path> all = new ArrayList<>(classPath);
    all.addAll(lacking(provided));
    return all;
  }

  List<Path> lacking(List<Path> provided) throws IOException {
    List<Path> lacking = new ArrayList<>();
    for (Path path : provided) {
      if (!Files.isRegularFile(path) || !holds(path)) {
        lacking.add(path);
      }
    }
    return lacking;
  }

  /** Whether this is a file that lasts only while the archive is open. */
  boolean laidOut(Path path) {
    return path.startsWith(scratch);
  }

  /** A second copy of a nested or shaded JAR would give the enclave its resources twice. */
  private boolean holds(Path jar) throws IOException {
    if (libraries.values().stream().anyMatch(own -> own.path.endsWith(jar.getFileName()))) {
      return true;
    }
    try (Zip other = new Zip(jar)) {
      List<String> files =
          other.files().stream()
              .filter(file -> !file.startsWith("META-INF/") && !file.equals("module-info.class"))
              .toList();
      return files.stream().anyMatch(file -> file.endsWith(".class"))
          && onClassPath.containsAll(files);
    }
  }

  private void layOutClasses() throws IOException {
    if (layout == Layout.JAR) {
      classPath.add(zip.path);
      onClassPath.addAll(zip.files());
      return;
    }
    classPath.add(Files.createDirectories(scratch.resolve(layout.classes())));
    for (String file : zip.files()) {
      if (file.startsWith(layout.classes())) {
        onClassPath.add(file.substring(layout.classes().length()));
        extract(file, file);
      } else if (layout.isResourceAtTop().test(file) && !zip.has(layout.classes() + file)) {
        extract(file, layout.classes() + file);
      }
    }
  }

  private void layOutLibraries() throws IOException {
    List<String> names = zip.files().stream().filter(layout::isLibrary).toList();
    // Where a layout leaves the order open, a build must not.
    for (String name : layout.ordered() ? names : names.stream().sorted().toList()) {
      Zip library = new Zip(extract(name, name), zip.label + "!/" + name);
      libraries.put(name, library);
      classPath.add(library.path);
      onClassPath.addAll(library.files());
    }
  }

  private Path extract(String file, String place) throws IOException {
    Path target = scratch.resolve(place).normalize();
    if (!target.startsWith(scratch)) {
      throw zip.damaged(file + " leads out of it");
    }
    FileUtils.writeByteArrayToFile(target.toFile(), zip.read(file));
    return target;
  }

  @Override
  public void close() throws IOException {
    zip.close();
    for (Zip library : libraries.values()) {
      library.close();
    }
    FileUtils.deleteDirectory(scratch.toFile());
  }
}
