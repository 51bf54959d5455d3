package dev.genet.internal.jvm;

import dev.genet.internal.enclave.EnclaveLoader;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.fornwall.jelf.ElfDynamicSection;
import net.fornwall.jelf.ElfException;
import net.fornwall.jelf.ElfFile;

/** Lays out {@code runtime/}: the JDK as plain files, the launcher, and what the launcher reads. */
public final class RuntimeImage {
  private static final List<String> JDK_PARTS = List.of("release", "conf", "legal", "lib");

  /** For compilers and other launchers. The helper would need an execute permission. */
  private static final Set<String> LEFT_OUT =
      Set.of("src.zip", "ct.sym", "jexec", "jspawnhelper", "classes_nocoops.jsa");

  /** The libraries without which the JVM does not start. */
  private static final List<String> CORE =
      List.of(
          "server/libjvm.so", "libjava.so", "libjimage.so", "libzip.so", "libnio.so", "libnet.so");

  private RuntimeImage() {}

  public static void write(Path runtime, Program program, Configuration configuration)
      throws IOException {
    Path home = program.jdk().home();
    for (String part : JDK_PARTS) {
      copy(home.resolve(part), runtime.resolve(part));
    }
    for (Map.Entry<String, Path> library : configuration.nativeLibraries().entrySet()) {
      copy(library.getValue(), runtime.resolve("native").resolve(library.getKey()));
    }
    Path own = Files.createDirectories(runtime.resolve("genet"));
    for (String file : List.of("launcher", "libgenet.so")) {
      Files.write(own.resolve(file), program.runtime().read("META-INF/genet/native/" + file));
    }
    Files.write(own.resolve("jvm-options.txt"), options(configuration));
    Files.write(own.resolve("system-libraries.txt"), systemLibraries(home, configuration));
  }

  /** The shared libraries that the folder needs and does not carry. */
  public static SortedSet<String> systemLibraries(Path jdkHome, Configuration configuration)
      throws IOException {
    List<Path> libraries = new ArrayList<>(configuration.nativeLibraries().values());
    CORE.forEach(name -> libraries.add(jdkHome.resolve("lib").resolve(name)));
    SortedSet<String> needed = new TreeSet<>();
    for (Path library : libraries) {
      try {
        ElfDynamicSection dynamic = ElfFile.from(library.toFile()).getDynamicSection();
        needed.addAll(dynamic == null ? List.of() : dynamic.getNeededLibraries());
      } catch (ElfException e) {
        throw new BadInputException(
            library, "is not a shared library for Linux. Name the .so file that the JVM loads.");
      }
    }
    libraries.forEach(library -> needed.remove(String.valueOf(library.getFileName())));
    needed.removeIf(name -> Files.exists(jdkHome.resolve("lib").resolve(name)));
    return needed;
  }

  private static List<String> options(Configuration configuration) {
    return List.of(
        "-Djava.class.path=${folder}/enclave.jar",
        "-Djava.library.path=${folder}/runtime/native",
        "-Djava.system.class.loader=" + EnclaveLoader.class.getName(),
        "-Xmx" + configuration.heapBytes(),
        "-XX:+UseSerialGC",
        // Nothing may depend on the machine, and nothing may be left on it.
        "-Dfile.encoding=UTF-8",
        "-Duser.language=en",
        "-Duser.country=",
        "-Duser.timezone=UTC",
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
  private static void copy(Path from, Path to) throws IOException {
    if (Files.isDirectory(from)) {
      try (Stream<Path> children = Files.list(from)) {
        for (Path child : children.toList()) {
          String name = String.valueOf(child.getFileName());
          if (!LEFT_OUT.contains(name)) {
            copy(child, to.resolve(name));
          }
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
