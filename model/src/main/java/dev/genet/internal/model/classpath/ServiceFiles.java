package dev.genet.internal.model.classpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Reads the files by which {@code ServiceLoader} finds providers. */
public final class ServiceFiles {
  public static final String FOLDER = "META-INF/services/";

  private ServiceFiles() {}

  /** The providers that all containers name, each once, in the order of the class path. */
  public static List<String> providers(ClassPath classPath, String path) {
    return classPath.resources().getOrDefault(path, List.of()).stream()
        .flatMap(container -> new String(container.read(path), UTF_8).lines())
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(line -> !line.isEmpty())
        .distinct()
        .toList();
  }
}
