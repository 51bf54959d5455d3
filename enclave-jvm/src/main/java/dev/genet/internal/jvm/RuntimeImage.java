package dev.genet.internal.jvm;

import dev.genet.internal.jvm.trimmed.NativeTrimmer;
import dev.genet.internal.jvm.trimmed.TrimmedJvm;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Lays out {@code runtime/}: the JVM with what kept code needs, the launcher, and what the launcher
 * reads.
 */
public final class RuntimeImage {
  public static final String JVM = "lib/server/libjvm.so";

  /** The libraries without which the JVM does not start. */
  public static final List<String> CORE =
      List.of(
          JVM,
          "lib/libjava.so",
          "lib/libjimage.so",
          "lib/libzip.so",
          "lib/libnio.so",
          "lib/libnet.so");

  private RuntimeImage() {}

  /** The JDK's own, or the trimmed one. Throws if that is not built. */
  public static Path jvmLibrary(Path jdkHome, Jvm jvm) {
    Jvm.Trimmed trimmed = jvm.trimmed();
    return trimmed == null
        ? jdkHome.resolve(JVM)
        : new TrimmedJvm(trimmed.compiler(), false).library();
  }

  /** {@code bundled} has the native libraries in the application's JARs. */
  public static void write(
      Path runtime,
      Program program,
      Configuration configuration,
      ClassLibrary library,
      List<byte[]> bundled,
      List<String> moreOptions)
      throws IOException {
    Path home = program.jdk().home();
    NativeParts.requireSameProcessor(program.runtime(), home);
    Jvm jvm = configuration.jvm();
    Set<String> files = new TreeSet<>(library.homeFiles());
    files.addAll(CORE);
    files.add("release");
    library.modules().keySet().forEach(module -> files.add("legal/" + module));
    for (Map.Entry<String, Path> own : configuration.nativeLibraries().entrySet()) {
      copy(own.getValue(), runtime.resolve("native").resolve(own.getKey()));
      NativeLibraries.neededBy(own.getValue()).forEach(name -> files.add("lib/" + name));
    }
    files.removeIf(file -> !Files.exists(home.resolve(file)));
    for (String file : NativeLibraries.withNeeded(home, files)) {
      copy(file.equals(JVM) ? jvmLibrary(home, jvm) : home.resolve(file), runtime.resolve(file));
    }
    if (jvm.trimmed() != null) {
      NativeTrimmer.trim(runtime, library, bundled);
    }
    writeClasses(runtime, home, library);
    ClassDataArchive.dump(runtime, home, jvm);
    Path own = Files.createDirectories(runtime.resolve("genet"));
    for (String file : List.of(NativeParts.LAUNCHER, NativeParts.CHANNEL)) {
      Files.write(own.resolve(file), NativeParts.read(program.runtime(), file));
    }
    Files.write(
        own.resolve("jvm-options.txt"),
        Stream.concat(JvmOptions.of(jvm).stream(), moreOptions.stream()).toList());
    Files.write(own.resolve("system-libraries.txt"), NativeLibraries.ofSystem(home, configuration));
  }

  private static void writeClasses(Path runtime, Path home, ClassLibrary library)
      throws IOException {
    SortedMap<String, byte[]> image = new TreeMap<>();
    library
        .modules()
        .forEach(
            (module, files) ->
                files.forEach((path, bytes) -> image.put("/" + module + "/" + path, bytes)));
    ModuleImage.write(runtime.resolve("lib/modules"), image);
    // Those that the JDK's makers saw small programs load. HotSpot would not use Genet's own
    // from the archive, because of the custom system class loader.
    Set<String> early = new HashSet<>(Files.readAllLines(home.resolve("lib/classlist")));
    List<String> archived =
        library.modules().values().stream()
            .flatMap(files -> files.keySet().stream())
            .filter(file -> file.endsWith(".class"))
            .map(file -> file.substring(0, file.lastIndexOf('.')))
            .filter(early::contains)
            .toList();
    Files.write(runtime.resolve("lib/classlist"), archived);
  }

  /** Distributions link parts of a JDK to elsewhere, and some of those links lead nowhere. */
  public static void copy(Path from, Path to) throws IOException {
    if (Files.isDirectory(from)) {
      try (Stream<Path> children = Files.list(from)) {
        for (Path child : children.toList()) {
          copy(child, to.resolve(String.valueOf(child.getFileName())));
        }
      }
    } else if (Files.isRegularFile(from) && Files.isReadable(from)) {
      Files.createDirectories(to.getParent());
      try (InputStream in = Files.newInputStream(from)) {
        Files.copy(in, to);
      }
    }
  }
}
