package dev.genet.internal.model.classpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.wire.Boundary;
import java.io.Closeable;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** The application's JARs and folders, searched in the JVM's order. */
public final class ClassPath implements Closeable {
  private static final String CLASS = ".class";
  private static final Pattern NEVER_A_RESOURCE =
      Pattern.compile("(?i)META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]*\\.(SF|RSA|DSA|EC)|genet/.*)");

  private final List<Container> containers = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();
  private final SortedMap<String, List<Container>> classes = new TreeMap<>();
  private final SortedMap<String, List<Container>> resources = new TreeMap<>();
  private final List<Path> sought = new ArrayList<>();
  private final Predicate<Path> skipped;

  private ClassPath(Predicate<Path> skipped) {
    this.skipped = skipped;
  }

  public static ClassPath open(
      List<Path> paths, JdkTarget target, Predicate<Path> skipped, Diagnostics diagnostics) {
    return open(paths, target, skipped, Cache.NONE, diagnostics);
  }

  /** {@code skipped} says which subfolders are not input. The cache keeps what each JAR lists. */
  public static ClassPath open(
      List<Path> paths,
      JdkTarget target,
      Predicate<Path> skipped,
      Cache cache,
      Diagnostics diagnostics) {
    ClassPath classPath = new ClassPath(skipped);
    classPath.sought.addAll(paths);
    for (Path path : paths) {
      if (Files.exists(path)) {
        classPath.add(path, target, cache, diagnostics);
      } else {
        diagnostics.warn(
            String.valueOf(path.getFileName()),
            "is on the class path but does not exist. [GEN311]");
      }
    }
    return classPath;
  }

  /** Of containers that are open already, or in memory. Their manifests are not followed. */
  public static ClassPath of(List<Container> containers) {
    ClassPath classPath = new ClassPath(folder -> false);
    containers.forEach(classPath::index);
    return classPath;
  }

  /** Genet's own runtime, from wherever this build loaded it. */
  public static Container openRuntime() {
    return openHolderOf(Boundary.class);
  }

  /** The JAR or folder of a class of Genet itself. */
  public static Container openHolderOf(Class<?> own) {
    try {
      return openOwn(Path.of(own.getProtectionDomain().getCodeSource().getLocation().toURI()));
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A JAR or folder of Genet itself, which is the same for every JDK. */
  public static Container openOwn(Path path) {
    return Files.isDirectory(path)
        ? Folder.open(path, "Genet", folder -> false)
        : new Jar(path, JdkTarget.JDK_17, Cache.NONE);
  }

  /** A folder that is not on the class path. */
  public static Container openFolder(Path path) {
    return Folder.open(path, String.valueOf(path.getFileName()), folder -> false);
  }

  /** A copy in which the integrations' classes win over all others. It shares the containers. */
  public ClassPath withIntegrations(List<Container> integrations) {
    ClassPath copy = new ClassPath(skipped);
    copy.containers.addAll(containers);
    copy.containers.addAll(integrations);
    copy.sought.addAll(sought);
    copy.classes.putAll(classes);
    copy.resources.putAll(resources);
    for (Container code : integrations) {
      for (String file : code.files()) {
        copy.classes.merge(
            FilenameUtils.removeExtension(file), List.of(code), (old, first) -> join(first, old));
      }
    }
    return copy;
  }

  public List<Container> containers() {
    return Collections.unmodifiableList(containers);
  }

  /** The paths as they were given or as a manifest names them, also those that do not exist. */
  public List<Path> sought() {
    return Collections.unmodifiableList(sought);
  }

  /** By internal name. Where several containers have a class, the first wins. */
  public SortedMap<String, List<Container>> classes() {
    return Collections.unmodifiableSortedMap(classes);
  }

  public SortedMap<String, List<Container>> resources() {
    return Collections.unmodifiableSortedMap(resources);
  }

  @Override
  public void close() throws IOException {
    for (Container container : containers) {
      container.close();
    }
  }

  private void add(Path given, JdkTarget target, Cache cache, Diagnostics diagnostics) {
    Container container;
    try {
      Path path = given.toRealPath();
      if (!seen.add(path)) {
        return;
      }
      container =
          Files.isDirectory(path)
              ? Folder.open(path, "", skipped).namedApartFrom(containers)
              : new Jar(path, target, cache);
    } catch (BadInputException e) {
      e.errors().forEach(error -> diagnostics.error(error.place(), error.message()));
      return;
    } catch (IOException e) {
      throw TextFiles.unreadable(given, e);
    }
    index(container);
    if (!below("META-INF/genet/entries/", container).isEmpty()) {
      diagnostics.error(
          given, "holds Genet's proxies. Partition the class path without host.jar. [GEN405]");
    }
    below("dev/genet/", container).stream()
        .filter(file -> file.matches("dev/genet/(?!internal/).*/.*\\.class"))
        .findFirst()
        .ifPresent(
            file ->
                diagnostics.warn(
                    file,
                    "is left out, since the package dev.genet is Genet's own. Move it to another. [GEN312]"));

    for (Path named : namedBy(container.manifest(), container.path())) {
      sought.add(named);
      if (Files.exists(named)) {
        add(named, target, cache, diagnostics);
      }
    }
  }

  private void index(Container container) {
    containers.add(container);
    List<Container> holder = List.of(container);
    for (String file : container.files()) {
      boolean isMetadata = file.regionMatches(true, 0, "META-INF/", 0, "META-INF/".length());
      if (file.startsWith("dev/genet/")
          || (isMetadata && NEVER_A_RESOURCE.matcher(file).matches())) {
        continue;
      }
      if (!file.endsWith(CLASS)) {
        resources.merge(file, holder, ClassPath::join);
      } else if (!file.startsWith("META-INF/") && !file.endsWith("module-info.class")) {
        classes.merge(file.substring(0, file.length() - CLASS.length()), holder, ClassPath::join);
      }
    }
  }

  private static List<Container> join(List<Container> first, List<Container> then) {
    return Stream.concat(first.stream(), then.stream()).toList();
  }

  private static Set<String> below(String folder, Container container) {
    return container.files().subSet(folder, folder + Character.MAX_VALUE);
  }

  /** The paths that a JAR's manifest adds to the class path, whether or not they exist. */
  public static List<Path> namedBy(Manifest manifest, Path jar) {
    String value = manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
    List<Path> paths = new ArrayList<>();
    for (String entry : value == null ? new String[0] : value.strip().split("\\s+", -1)) {
      try {
        URL url = new URL(jar.toUri().toURL(), entry);
        if (!entry.isEmpty() && url.getProtocol().equals("file")) {
          paths.add(Path.of(URLDecoder.decode(url.getPath().replace("+", "%2B"), UTF_8)));
        }
      } catch (MalformedURLException | IllegalArgumentException unusable) {
        // The JVM passes over such an entry too.
      }
    }
    return paths;
  }
}
