package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.Site;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the calls that look things up by name, and keeps what their constants name. The rules for
 * each kind of lookup come from {@link ReflectiveLookups} and {@link ResourceLookups}.
 */
final class LookupPlugin implements Plugin, Lookups {
  /** Keeps what one call can find. */
  interface Lookup {
    /** Returns whether the call can find nothing else. */
    boolean resolve(Site site, ReflectionApi api, Constants constants);
  }

  private final Solver solver;
  private final Uses uses;
  private final Map<ReflectionApi.Kind, Lookup> rules = new EnumMap<>(ReflectionApi.Kind.class);
  private final Map<Site, ReflectionApi> sites = new LinkedHashMap<>();
  private final Set<Site> unresolved = new LinkedHashSet<>();
  private Constants constants;
  private boolean hasNewCode;
  private int calledFromOutside;

  LookupPlugin(Solver solver, Uses uses) {
    this.solver = solver;
    this.uses = uses;
    constants = new Constants(solver, uses);
  }

  void on(ReflectionApi.Kind kind, Lookup lookup) {
    rules.put(kind, lookup);
  }

  List<Site> unresolved() {
    return List.copyOf(unresolved);
  }

  @Override
  public List<Open> open() {
    List<Open> open = new ArrayList<>();
    sites.forEach(
        (site, api) -> {
          if (unresolved.contains(site)
              || (api.holder() != ReflectionApi.NONE
                  && constants.argument(site, api.holder()).open())) {
            open.add(new Open(site, api));
          }
        });
    return open;
  }

  @Override
  public Constants constants() {
    return constants;
  }

  @Override
  public Uses uses() {
    return uses;
  }

  @Override
  public void onReached(MethodInfo method) {
    hasNewCode = true;
    for (AbstractInsnNode instruction : method.node().instructions) {
      ReflectionApi api = solver.program.reflectionAt(instruction);
      if (api != null && rules.containsKey(api.kind())) {
        sites.put(new Site(method, instruction), api);
      }
    }
  }

  @Override
  public void onQuiet() {
    // Only more code can bring more constants, and only a hidden caller can make them uncertain.
    if (!hasNewCode && calledFromOutside == solver.calledFromOutside().size()) {
      return;
    }
    calledFromOutside = solver.calledFromOutside().size();
    hasNewCode = false;
    constants = new Constants(solver, uses);
    unresolved.clear();
    sites.forEach(
        (site, api) -> {
          // A method reference gets its arguments from the JDK.
          if (!(site.instruction() instanceof MethodInsnNode)
              || !Objects.requireNonNull(rules.get(api.kind())).resolve(site, api, constants)) {
            unresolved.add(site);
          }
        });
  }
}
