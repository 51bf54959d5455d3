package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * What one side of the program can use.
 *
 * @param kept classes, methods and fields of the class path, in the order found
 * @param classNames the internal names of the kept classes
 * @param reached the methods whose code can run
 * @param missing for each class that is not on the class path, who refers to it
 * @param unresolved lookups by names that the build cannot work out
 * @param methodsOfAnyClass names that are looked up on classes that the build does not know
 */
public record Slice(
    Map<Item, Reason> kept,
    Set<String> classNames,
    Set<MethodInfo> reached,
    Set<ClassInfo> instantiated,
    Set<ClassInfo> platformClasses,
    SortedMap<String, Reason> resources,
    SortedMap<String, SortedSet<String>> missing,
    List<Site> unresolved,
    boolean usesSerialization,
    Set<PlatformUse> platformUses,
    Map<String, Reason> methodsOfAnyClass) {

  /** A use of the JDK that no instruction shows. */
  public record PlatformUse(Item item, Reason reason) {}

  public List<ClassInfo> classes() {
    return kept.keySet().stream().filter(ClassInfo.class::isInstance).map(Item::owner).toList();
  }

  public boolean keeps(Item item) {
    return kept.containsKey(item);
  }

  /** The native libraries among the kept resources. */
  public List<byte[]> bundledLibraries(Program program) {
    SortedMap<String, List<Container>> holders = program.classPath().resources();
    return resources.keySet().stream()
        .filter(path -> path.endsWith(".so"))
        .map(path -> Objects.requireNonNull(holders.get(path)).get(0).read(path))
        .toList();
  }

  /** Every instruction of a kind in the code that can run. */
  public Stream<Site> sites(Class<? extends AbstractInsnNode> kind) {
    return reached.stream()
        .flatMap(
            method ->
                method.instructions(kind).stream()
                    .map(instruction -> new Site(method, instruction)));
  }
}
