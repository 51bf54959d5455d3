package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Kept;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Symbol;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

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

  /** Whether any of the edges that keep it has this cause. */
  public boolean isKeptAs(Item item, Cause cause) {
    Reason reason = kept.get(item);
    return reason != null && reason.cause() == cause;
  }

  public KeptCode byNames() {
    SortedMap<Symbol, Kept> items = new TreeMap<>();
    kept.forEach(
        (item, reason) ->
            items.put(
                Symbol.of(item),
                new Kept(
                    reached.contains(item) || instantiated.contains(item),
                    reason.edge(),
                    List.of(reason.edge()))));
    SortedMap<String, Kept> files = new TreeMap<>();
    resources.forEach(
        (path, reason) -> files.put(path, new Kept(false, reason.edge(), List.of(reason.edge()))));
    SortedMap<String, List<String>> users = new TreeMap<>();
    missing.forEach((name, by) -> users.put(name, List.copyOf(by)));
    return new KeptCode(
        items,
        files,
        users,
        unresolved.stream()
            .map(Slice::lookupAt)
            .distinct()
            .sorted(
                Comparator.comparing(KeptCode.Lookup::site).thenComparing(KeptCode.Lookup::call))
            .toList(),
        usesSerialization);
  }

  private static KeptCode.Lookup lookupAt(Site site) {
    return new KeptCode.Lookup(
        site.toString(),
        site.instruction() instanceof MethodInsnNode call
            ? call.owner.replace('/', '.') + "#" + call.name
            : "a method reference");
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
