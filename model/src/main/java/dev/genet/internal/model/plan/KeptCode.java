package dev.genet.internal.model.plan;

import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Program;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * What the enclave keeps of the class path.
 *
 * @param missing for the binary name of each class that is not there, who refers to it
 * @param unresolved lookups by names that the build cannot work out
 */
public record KeptCode(
    SortedMap<Symbol, Kept> items,
    SortedMap<String, Kept> resources,
    SortedMap<String, List<String>> missing,
    List<Lookup> unresolved,
    boolean usesSerialization) {
  public KeptCode {
    items = Frozen.map(items);
    resources = Frozen.map(resources);
    missing = Frozen.map(missing);
    unresolved = List.copyOf(unresolved);
  }

  /** {@code call} is the method that looks up, as {@code a.B#name}, or "a method reference". */
  public record Lookup(String site, String call) {}

  public List<String> classes() {
    return items.keySet().stream().filter(Symbol::isClass).map(Symbol::owner).toList();
  }

  public boolean keepsClass(String name) {
    return items.containsKey(Symbol.ofClass(name));
  }

  public boolean keeps(Item item) {
    return items.containsKey(Symbol.of(item));
  }

  /** See {@link Kept#live}. */
  public boolean isLive(Item item) {
    Kept kept = items.get(Symbol.of(item));
    return kept != null && kept.live();
  }

  /** The classes with instances, and the methods whose code can run. */
  public Stream<Symbol> live() {
    return items.entrySet().stream().filter(item -> item.getValue().live()).map(Map.Entry::getKey);
  }

  /** Whether the class is of a JAR that checks its own bytes, and so must stay as it is. */
  public boolean keepsUnchanged(String name) {
    Kept kept = items.get(Symbol.ofClass(name));
    return kept != null
        && kept.edges().stream().anyMatch(edge -> edge.cause() == Cause.CHECKS_ITS_OWN_JAR);
  }

  /** The JARs that check their own bytes. */
  public List<Container> wholeJars(Program program) {
    return classes().stream()
        .filter(this::keepsUnchanged)
        .map(name -> program.get(name).container())
        .distinct()
        .toList();
  }

  /** The native libraries among the resources. */
  public List<byte[]> bundledLibraries(ClassPath classPath) {
    return librariesAmong(resources.keySet(), classPath);
  }

  public static boolean isSharedLibrary(String path) {
    return path.contains(".so") && path.matches(".*\\.so(\\.\\d+)*");
  }

  public static List<byte[]> librariesAmong(Collection<String> resources, ClassPath classPath) {
    return resources.stream()
        .filter(KeptCode::isSharedLibrary)
        .map(path -> Objects.requireNonNull(classPath.resources().get(path)).get(0).read(path))
        .toList();
  }
}
