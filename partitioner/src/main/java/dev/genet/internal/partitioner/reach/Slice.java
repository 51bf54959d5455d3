package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Kept;
import dev.genet.internal.model.plan.KeptCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What one side of the program can use.
 *
 * @param solution the classes, methods and fields of the class path
 * @param missing for each class that is not on the class path, who refers to it
 * @param unresolved lookups by names that the build cannot work out
 * @param methodsOfAnyClass the names of methods that are sought in classes that the build does not
 *     know
 */
public record Slice(
    Solution solution,
    Set<ClassInfo> platformClasses,
    Set<PlatformUse> platformUses,
    SortedMap<String, List<Reason>> resources,
    SortedMap<String, List<String>> missing,
    List<Site> unresolved,
    boolean usesSerialization,
    SortedMap<String, List<Reason>> methodsOfAnyClass) {

  /** A use of the JDK that no instruction shows. */
  public record PlatformUse(Item item, Reason reason) {}

  public List<ClassInfo> classes() {
    return solution.kept().stream().filter(ClassInfo.class::isInstance).map(Item::owner).toList();
  }

  public Set<MethodInfo> reached() {
    return solution.reached();
  }

  public Set<ClassInfo> instantiated() {
    return solution.instantiated();
  }

  /** Whether any of the edges that keep it has this cause. */
  public boolean isKeptAs(Item item, Cause cause) {
    return solution.isKeptAs(item, cause);
  }

  /** Every instruction of a kind in the code that can run. */
  public Stream<Site> sites(Class<? extends AbstractInsnNode> kind) {
    return sites(kind, owner -> true);
  }

  /** Those in the methods of some classes. */
  public Stream<Site> sites(Class<? extends AbstractInsnNode> kind, Predicate<ClassInfo> owners) {
    List<Site> sites = new ArrayList<>();
    for (MethodInfo method : reached()) {
      if (owners.test(method.owner())) {
        method.instructions(kind).forEach(instruction -> sites.add(new Site(method, instruction)));
      }
    }
    return sites.stream();
  }

  public KeptCode byNames() {
    SortedMap<String, Kept> files = new TreeMap<>();
    resources.forEach(
        (path, reasons) -> {
          List<Edge> edges = Reason.edgesOf(reasons);
          files.put(path, new Kept(false, edges.get(0), edges));
        });
    return new KeptCode(
        solution.byNames(),
        files,
        missing,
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
}
