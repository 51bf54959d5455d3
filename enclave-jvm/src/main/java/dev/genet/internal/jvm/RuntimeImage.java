package dev.genet.internal.jvm;

import dev.genet.internal.enclave.EnclaveLoader;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Defaults;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
  /** The libraries without which the JVM does not start. */
  public static final List<String> CORE =
      List.of(
          "lib/server/libjvm.so",
          "lib/libjava.so",
          "lib/libjimage.so",
          "lib/libzip.so",
          "lib/libnio.so",
          "lib/libnet.so");

  static final String MAIN_MODULE = "-Djdk.module.main=" + ClassLibrary.GENET;

  /** The classes in which jlink described the whole JDK's modules are gone. */
  static final String READ_DESCRIPTORS = "-Djdk.system.module.finder.disableFastPath=true";

  private RuntimeImage() {}

  public static void write(
      Path runtime,
      Program program,
      Configuration configuration,
      ClassLibrary library,
      List<String> moreOptions)
      throws IOException {
    Path home = program.jdk().home();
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
      copy(home.resolve(file), runtime.resolve(file));
    }
    writeClasses(runtime, home, library);
    Path own = Files.createDirectories(runtime.resolve("genet"));
    for (String file : List.of("launcher", "libgenet.so")) {
      Files.write(own.resolve(file), program.runtime().read("META-INF/genet/native/" + file));
    }
    Files.write(
        own.resolve("jvm-options.txt"),
        Stream.concat(options(configuration).stream(), moreOptions.stream()).toList());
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
    // Those that the JDK's makers saw small programs load, and Genet's own.
    Set<String> early = new HashSet<>(Files.readAllLines(home.resolve("lib/classlist")));
    List<String> archived = new ArrayList<>();
    library
        .modules()
        .forEach(
            (module, files) ->
                files.keySet().stream()
                    .filter(file -> file.endsWith(".class") && !file.equals(JdkModule.DESCRIPTOR))
                    .map(file -> file.substring(0, file.lastIndexOf('.')))
                    .filter(name -> early.contains(name) || module.equals(ClassLibrary.GENET))
                    .forEach(archived::add));
    Files.write(runtime.resolve("lib/classlist"), archived);
    ClassDataArchive.dump(runtime, home);
  }

  private static List<String> options(Configuration configuration) {
    Defaults defaults = configuration.defaults();
    return List.of(
        MAIN_MODULE,
        READ_DESCRIPTORS,
        "-Djava.library.path=${folder}/runtime/native",
        "-Djava.system.class.loader=" + EnclaveLoader.class.getName(),
        "-Xmx" + configuration.heapBytes(),
        "-XX:+UseSerialGC",
        // A container may count address space, of which the defaults reserve 1.2 GB.
        "-XX:CompressedClassSpaceSize=256m",
        "-XX:ReservedCodeCacheSize=128m",
        // Nothing may depend on the machine, and nothing may be left on it.
        "-Dfile.encoding=" + defaults.charset(),
        "-Duser.language=" + defaults.locale().getLanguage(),
        "-Duser.script=" + defaults.locale().getScript(),
        "-Duser.country=" + defaults.locale().getCountry(),
        "-Duser.variant=" + defaults.locale().getVariant(),
        "-Duser.timezone=" + defaults.zone(),
        "-Djdk.lang.Process.launchMechanism=VFORK",
        "-Xrs",
        "-XX:-UsePerfData",
        "-XX:+DisableAttachMechanism",
        "-XX:+SuppressFatalErrorMessage",
        "-XX:-CreateCoredumpOnCrash",
        "-XX:+DisplayVMOutputToStderr",
        // HotSpot warns of any custom system class loader.
        "-XX:-PrintWarnings");
  }

  /** Distributions link parts of a JDK to elsewhere, and some of those links lead nowhere. */
  static void copy(Path from, Path to) throws IOException {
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
