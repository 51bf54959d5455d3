package dev.genet.internal.audit;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The methods that a class can override in the enclave's JDK, which the JDK may then call. A later
 * JDK has more of them, so the one that this tool runs on cannot simply be asked.
 */
final class JdkMethods implements Closeable {
  private final @Nullable FileSystem files;
  private final List<Path> modules;
  private final String ending;
  private final Map<String, Optional<List<Member>>> known = new HashMap<>();

  private JdkMethods(@Nullable FileSystem files, List<Path> modules, String ending) {
    this.files = files;
    this.modules = modules;
    this.ending = ending;
  }

  /**
   * Reads the enclave's own JDK if the auditor has it, and else the running one. A later JDK keeps
   * the public classes of earlier releases for {@code javac --release}. A later JRE does not. An
   * earlier JDK knows nothing of the enclave's, which can call only what it still declares.
   */
  static JdkMethods open(Enclave enclave, @Nullable Path enclavesJdk) throws IOException {
    if (enclavesJdk == null && Runtime.version().feature() < enclave.release) {
      JdkMethods declared = new JdkMethods(null, List.of(), "");
      enclave.classes.values().stream()
          .filter(enclave::isJdks)
          .forEach(type -> declared.known.put(type.name(), Optional.of(overridableIn(type))));
      return declared;
    }
    Path home = enclavesJdk != null ? enclavesJdk : Path.of(System.getProperty("java.home"));
    if (enclavesJdk != null || Runtime.version().feature() == enclave.release) {
      FileSystem image =
          FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", home.toString()));
      return new JdkMethods(image, foldersIn(image.getPath("/modules")), ".class");
    }
    Path signatures = home.resolve("lib/ct.sym");
    if (!Files.exists(signatures)) {
      return new JdkMethods(null, List.of(), "");
    }
    // Its folders are named for the releases that they describe, each by a digit or a letter.
    String digit = Integer.toString(enclave.release, Character.MAX_RADIX).toUpperCase(Locale.ROOT);
    FileSystem archive = FileSystems.newFileSystem(signatures);
    return new JdkMethods(
        archive,
        foldersIn(archive.getPath("/")).stream()
            .filter(releases -> releases.toString().contains(digit))
            .flatMap(releases -> foldersIn(releases).stream())
            .toList(),
        ".sig");
  }

  /** Those that the type itself declares. Nothing if it is not known as a type of the JDK. */
  Optional<List<Member>> overridableIn(String type) {
    return known.computeIfAbsent(
        type,
        name ->
            modules.stream()
                .map(module -> module.resolve(name.replace('.', '/') + ending))
                .filter(Files::exists)
                .findFirst()
                .map(JdkMethods::declaredIn));
  }

  private static List<Member> declaredIn(Path file) {
    try {
      return overridableIn(ClassFile.parse(Files.readAllBytes(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Member> overridableIn(ClassFile type) {
    return type.methods.entrySet().stream()
        .filter(method -> method.getValue().isPublic() || method.getValue().isProtected())
        .filter(method -> !method.getValue().isStatic())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static List<Path> foldersIn(Path parent) {
    try (Stream<Path> children = Files.list(parent)) {
      return children.filter(Files::isDirectory).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    if (files != null) {
      files.close();
    }
  }
}
