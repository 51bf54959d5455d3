package dev.genet.internal.proxy;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.integration.Frameworks;
import dev.genet.internal.model.integration.Integration;
import dev.genet.internal.model.integration.Substitutes;
import dev.genet.internal.model.plan.HostSide;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;

/** Decides which classes host.jar replaces, and refuses those that no proxy can stand in for. */
public final class HostPlanner {
  private final Program program;
  private final Configuration configuration;
  private final Frameworks frameworks;
  private final Diagnostics diagnostics;
  private final SortedSet<String> opened = new TreeSet<>();
  private final SortedMap<Symbol, Symbol> detours = new TreeMap<>();
  private final SortedSet<String> redirected = new TreeSet<>();

  private HostPlanner(Program program, Configuration configuration, Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.frameworks = configuration.frameworks();
    this.diagnostics = diagnostics;
  }

  /** {@code closed} are the members of the entry classes that the enclave does not offer. */
  public static HostSide plan(
      Program program,
      Configuration configuration,
      List<BoundaryMethod> closed,
      boolean isLarge,
      Diagnostics diagnostics) {
    return new HostPlanner(program, configuration, diagnostics).plan(closed, isLarge);
  }

  private HostSide plan(List<BoundaryMethod> closed, boolean isLarge) {
    Map<ClassInfo, List<BoundaryMethod>> closedIn =
        closed.stream().collect(Collectors.groupingBy(BoundaryMethod::entry));
    Set<ClassInfo> extended =
        configuration.entryClasses().stream()
            .flatMap(entry -> entry.lineage().stream().skip(1))
            .collect(Collectors.toSet());
    SortedMap<String, HostSide.Proxy> proxies = new TreeMap<>();
    for (ClassInfo entry : configuration.entryClasses()) {
      ClassInfo adapter = frameworks.adapterOf(entry);
      proxies.put(
          entry.name(),
          new HostSide.Proxy(
              adapter == null ? null : adapter.name(),
              extended.contains(entry),
              Operation.ofAll(closedIn.getOrDefault(entry, List.of())),
              adapter == null ? List.of() : driven(new AdapterLink(entry, adapter))));
      openSuperclassesOf(entry);
    }
    frameworks.integrations().forEach(integration -> redirect(integration, proxies.keySet()));
    return new HostSide(
        proxies,
        opened,
        detours,
        redirected,
        new TreeSet<>(frameworks.hostClasses().stream().map(ClassInfo::name).toList()),
        isLarge);
  }

  /** What the framework implements and the adapter does not stays as it is inherited. */
  private List<Operation> driven(AdapterLink link) {
    return Surface.driven(link.entry(), frameworks).stream()
        .filter(
            member ->
                link.answers(member.method()) || !frameworks.supplies(member.method().owner()))
        .map(Operation::of)
        .toList();
  }

  private void openSuperclassesOf(ClassInfo entry) {
    for (ClassInfo parent : entry.lineage()) {
      // The host has such a class as it is, whatever host.jar holds.
      if (parent.isPlatform() || frameworks.supplies(parent)) {
        checkUnchangedParent(entry, parent);
        return;
      }
      if (!configuration.isEntry(parent)) {
        opened.add(parent.name());
      }
    }
  }

  private void checkUnchangedParent(ClassInfo entry, ClassInfo parent) {
    MethodInfo constructor = parent.declared("<init>()V");
    if (constructor == null || !constructor.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) {
      diagnostics.error(
          entry,
          "extends "
              + parent
              + ", which has no constructor without parameters, so no proxy can be made. Hold the "
              + parent
              + " in a field instead. [GEN205]");
    }
  }

  private void redirect(Integration integration, Set<String> proxies) {
    SortedMap<Symbol, Symbol> own = new TreeMap<>();
    Substitutes.in(program, integration.redirects())
        .forEach((original, detour) -> own.put(Symbol.of(original), Symbol.of(detour)));
    if (own.isEmpty()) {
      return;
    }
    Redirects redirects = new Redirects(program, own);
    List<String> callers =
        program
            .classNames()
            .filter(name -> !proxies.contains(name) && isReplaceable(name))
            .filter(redirects::changes)
            .toList();
    detours.putAll(own);
    redirected.addAll(callers);
    if (callers.isEmpty()) {
      configuration.entryClasses().stream()
          .filter(entry -> entry.name().startsWith(integration.framework()))
          .forEach(entry -> diagnostics.error(entry, whyTheOriginalWouldRun(own.keySet())));
    }
  }

  private boolean isReplaceable(String name) {
    Container holder = Objects.requireNonNull(program.containerOf(name));
    return !frameworks.isIntegration(holder)
        && (!frameworks.hasPackageOf(name) || configuration.isApplication(holder));
  }

  private static String whyTheOriginalWouldRun(Set<Symbol> originals) {
    return "comes with its framework, which would run the original: no class of the application calls "
        + originals.stream().map(Symbol::toString).sorted().collect(Collectors.joining(" or "))
        + ". Put the class that does on the class path, and name it in <MainClass>. [GEN210]";
  }
}
