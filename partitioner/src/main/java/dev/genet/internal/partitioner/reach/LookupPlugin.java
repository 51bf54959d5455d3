package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the calls that look things up by name, and keeps what their constants name. The rules for
 * each kind of lookup come from {@link ReflectiveLookups} and {@link ResourceLookups}.
 */
final class LookupPlugin implements Plugin {
  /** Keeps what one call can find. */
  interface Lookup {
    /** Returns whether the call can find nothing else. */
    boolean resolve(Site site, Constants constants);
  }

  private record Rule(String owner, Lookup lookup) {}

  private final Solver solver;
  private final Uses uses;
  private final Map<String, List<Rule>> rulesByName = new HashMap<>();
  private final Map<Site, Lookup> sites = new LinkedHashMap<>();
  private final Set<Site> unresolved = new LinkedHashSet<>();
  private boolean hasNewCode;

  LookupPlugin(Solver solver, Uses uses) {
    this.solver = solver;
    this.uses = uses;
  }

  /** {@code names} are methods of {@code owner} or its subclasses, separated by spaces. */
  void on(String owner, String names, Lookup lookup) {
    for (String name : names.split(" ", -1)) {
      rulesByName.computeIfAbsent(name, key -> new ArrayList<>()).add(new Rule(owner, lookup));
    }
  }

  List<Site> unresolved() {
    return List.copyOf(unresolved);
  }

  @Override
  public void onReached(MethodInfo method) {
    hasNewCode = true;
    for (AbstractInsnNode instruction : method.node().instructions) {
      Handle target = Uses.targetOf(instruction);
      for (Rule rule :
          target == null
              ? List.<Rule>of()
              : rulesByName.getOrDefault(target.getName(), List.of())) {
        if (target != null && applies(rule, target)) {
          // A method reference gets its arguments from the JDK.
          sites.put(
              new Site(method, instruction),
              instruction instanceof MethodInsnNode ? rule.lookup() : (site, constants) -> false);
        }
      }
    }
  }

  @Override
  public void onQuiet() {
    // Only more code can bring more constants.
    if (!hasNewCode) {
      return;
    }
    hasNewCode = false;
    Constants constants = new Constants(solver, uses);
    unresolved.clear();
    sites.forEach(
        (site, lookup) -> {
          if (!lookup.resolve(site, constants)) {
            unresolved.add(site);
          }
        });
  }

  private boolean applies(Rule rule, Handle target) {
    ClassInfo named = solver.program.find(target.getOwner());
    ClassInfo declaring = solver.program.find(rule.owner());
    if (named == null || declaring == null || !named.supertypes().contains(declaring)) {
      return false;
    }
    return target.getName().equals(MethodInfo.CONSTRUCTOR)
        ? named == declaring
        : declaring.resolveMethod(target.getName() + target.getDesc()) != null;
  }
}
