package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.partitioner.reach.DeclarationPlugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.partitioner.reach.Solver;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;

/**
 * The application's solver once more, over the linked program, with plug-ins for the JDK's
 * peculiarities.
 */
final class JdkSide {
  final Slice slice;
  final Solver solver;
  final Findings findings;
  final FixedValues fixed;
  final Algorithms algorithms;
  final Locales locales = new Locales();
  final NamesInCode names;
  final NamesInLibraries libraries;
  final Services services;
  final VarHandles varHandles;
  final ImplicitUses implicit;
  final ApplicationRoots application;
  final LiveCode code;
  final Predicate<ClassInfo> isApplication;
  final Map<MethodInfo, MethodInfo> watched = new HashMap<>();

  JdkSide(JdkSurvey survey, Program program, ClassesInMemory shredded, Slice slice)
      throws IOException {
    this.slice = slice;
    isApplication = type -> type.container() == shredded;
    solver = new Solver(program.linkedWith(shredded), type -> false);
    findings = new Findings(solver);
    fixed = new FixedValues(solver.program);
    algorithms = new Algorithms(solver, survey.implementations());
    names = new NamesInCode(solver, algorithms, locales, isApplication);
    libraries = new NamesInLibraries(solver, names.homeFiles);
    services = new Services(solver);
    varHandles = new VarHandles(solver);
    implicit = new ImplicitUses(solver);
    application = new ApplicationRoots(solver, findings, services);
    code =
        new LiveCode(
            solver,
            fixed,
            method -> isApplication.test(method.owner()) || application.isIncluded(method),
            algorithms::isImplementation);
    code.listeners.addAll(List.of(names, services, varHandles, findings));
    List.of(new DeclarationPlugin(solver), code, varHandles, implicit, libraries, findings)
        .forEach(solver::add);
  }

  /**
   * A class that is used whole shows its inherited methods, and may have instances, if only through
   * a generated subclass.
   */
  static void useWholly(Solver solver, Item item, Reason reason) {
    solver.use(item, reason);
    if (item instanceof ClassInfo type) {
      solver.instantiate(type, reason);
      type.supertypes().stream()
          .flatMap(parent -> parent.methods().stream())
          .filter(method -> method.has(Opcodes.ACC_PUBLIC) && !method.isConstructor())
          .forEach(method -> solver.call(type, method, reason));
    }
  }

  static void useConstructors(Solver solver, ClassInfo type, Reason reason) {
    type.methods().stream()
        .filter(method -> method.isConstructor() && method.has(Opcodes.ACC_PUBLIC))
        .forEach(constructor -> solver.use(constructor, reason));
  }

  /** Returns whether the JDK has it. */
  boolean keep(Named named, Reason reason) {
    return named.kind() == Named.Kind.LOCALE
        ? locales.add(named.name())
        : algorithms.include(named.kind() == Named.Kind.CHARSET, named.name(), reason);
  }

  JdkSlice result() {
    Map<Item, Reason> kept = new LinkedHashMap<>(solver.kept);
    kept.keySet().removeIf(item -> isApplication.test(item.owner()));
    SortedMap<String, String> rules = new TreeMap<>(algorithms.rules());
    rules.putAll(names.rules());
    return new JdkSlice(
        solver.program,
        Collections.unmodifiableMap(kept),
        Collections.unmodifiableMap(code.byMethod),
        solver::hasInstances,
        watched,
        names.resources,
        names.homeFiles,
        services.leftOut(),
        rules);
  }
}
