package dev.genet.internal.jvm;

import dev.genet.internal.jvm.trimmed.NativeTrimmer;
import dev.genet.internal.jvm.trimmed.TrimmedJvm;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.model.plan.Capabilities;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Lays out {@code runtime/}: the JVM with what kept code needs, the launcher, and what the launcher
 * reads.
 */
public final class RuntimeImage {
  public static final String JVM = "lib/server/libjvm.so";

  private RuntimeImage() {}

  /** The JDK's own, or the trimmed one. Throws if that is not built. */
  public static Path jvmLibrary(Path jdkHome, Jvm jvm) {
    Jvm.Trimmed trimmed = jvm.trimmed();
    return trimmed == null
        ? jdkHome.resolve(JVM)
        : new TrimmedJvm(JdkImage.targetOf(jdkHome), trimmed.compiler(), false).library();
  }

  /** {@code bundled} has the native libraries in the application's JARs. */
  public static void write(
      Path runtime,
      Container genet,
      JdkImage jdk,
      Capabilities capabilities,
      LibraryImage library,
      List<byte[]> bundled,
      List<String> moreOptions)
      throws IOException {
    Path jdkHome = jdk.home();
    NativeParts.requireSameProcessor(genet, jdkHome);
    Jvm jvm = capabilities.jvm();
    Set<String> homeFiles = new TreeSet<>(library.homeFiles());
    for (Map.Entry<String, Path> own : capabilities.nativeLibraries().entrySet()) {
      copy(own.getValue(), runtime.resolve("native").resolve(own.getKey()));
      NativeLibraries.neededBy(own.getValue()).forEach(name -> homeFiles.add("lib/" + name));
    }
    layOut(runtime, library.files(), homeFiles, jdkHome, jvm);
    if (jvm.trimmed() != null) {
      NativeTrimmer.trim(runtime, library.nativeMethods(), bundled);
    }
    Path own = Files.createDirectories(runtime.resolve("genet"));
    for (String file : List.of(NativeParts.LAUNCHER, NativeParts.CHANNEL)) {
      Files.write(own.resolve(file), NativeParts.read(genet, file));
    }
    Files.write(
        own.resolve("jvm-options.txt"),
        Stream.of(JvmOptions.of(jvm, jdk.target()), moreOptions, JvmOptions.overriding(jvm))
            .flatMap(List::stream)
            .toList());
    Files.write(own.resolve("system-libraries.txt"), NativeLibraries.ofSystem(jdk, capabilities));
  }

  /** Writes what was made, and copies those of the JDK's files that exist with what they need. */
  static void layOut(
      Path runtime, Map<String, byte[]> made, Set<String> homeFiles, Path jdkHome, Jvm jvm)
      throws IOException {
    Set<String> present = new TreeSet<>(homeFiles);
    present.removeIf(file -> !Files.exists(jdkHome.resolve(file)));
    for (String file : NativeLibraries.withNeeded(jdkHome, present)) {
      copy(
          file.equals(JVM) ? jvmLibrary(jdkHome, jvm) : jdkHome.resolve(file),
          runtime.resolve(file));
    }
    for (Map.Entry<String, byte[]> file : made.entrySet()) {
      Path target = runtime.resolve(file.getKey());
      Files.createDirectories(target.getParent());
      Files.write(target, file.getValue());
    }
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
