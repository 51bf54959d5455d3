package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.typecheck.PlatformValues;
import dev.genet.internal.typecheck.copy.SharedConstant;
import dev.genet.internal.typecheck.flow.PointsTo;
import dev.genet.internal.typecheck.flow.WholeProgram;
import dev.genet.internal.typecheck.profile.Candidates;
import dev.genet.internal.typecheck.profile.Profiled;
import dev.genet.internal.typecheck.profile.Profiler;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Hands what both sides' type analyses found to the derivation of the input profiles. */
final class Profiling {
  final Set<String> platformValues;

  private final Program program;
  private final Configuration configuration;
  private final Solver host;
  private final Solver enclave;
  private final BlindSpots blindSpots;
  private final Offers offers;
  private final Cache cache;
  private final CallbackSide callbacks;
  private final List<ClassInfo> application;

  Profiling(
      Program program,
      Configuration configuration,
      Solver host,
      Solver enclave,
      Offers offers,
      CallbackSide callbacks,
      List<ClassInfo> application,
      Cache cache) {
    this.cache = cache;
    this.callbacks = callbacks;
    this.program = program;
    this.configuration = configuration;
    this.host = host;
    this.enclave = enclave;
    blindSpots = offers.blindSpots;
    this.offers = offers;
    this.application = application;
    platformValues =
        PlatformValues.of(program, onEitherSide(side -> side.platformClasses()), cache);
  }

  Profiled profiles(
      List<BoundaryMethod> entryMethods,
      Set<ClassInfo> declared,
      Set<ClassInfo> allowed,
      List<SharedConstant> constants,
      Diagnostics diagnostics) {
    Candidates candidates =
        new Candidates(
            program,
            configuration,
            declared,
            allowed,
            onEitherSide(side -> side.instantiated()),
            onEitherSide(Profiling::classesOf),
            platformValues,
            constants);
    return Profiler.derive(
        program,
        configuration,
        candidates,
        callbacks.facts(),
        entryMethods,
        () -> wholeProgram(constants, cache),
        this::hasUnseenCallers,
        diagnostics);
  }

  private boolean hasUnseenCallers(BoundaryMethod entryMethod, PointsTo pointsTo) {
    MethodInfo method = entryMethod.method();
    return offers.invitesOthers(entryMethod)
        || configuration.frameworks().drivers().contains(entryMethod.entry())
        || host.unseen().contains(method)
        || (blindSpots.mayCall(method)
            && (!method.isVirtual() || pointsTo.hasEscaped(entryMethod.entry())));
  }

  /**
   * Extends the host's analysis to what its reflection may run. Returns whether that found more.
   */
  boolean exploreBlindSpots() {
    int before = host.progress();
    List<ClassInfo> onHost =
        application.stream()
            .filter(type -> host.kept().contains(type) || !enclave.kept().contains(type))
            .toList();
    for (Item item :
        blindSpots.among(
            onHost, type -> !configuration.isEntry(type) || offers.isAnnouncedToOthers(type))) {
      Reason reason = Reason.root(Cause.REFLECTION);
      if (item instanceof ClassInfo type) {
        host.instantiate(type, reason);
      } else if (!configuration.isEntry(item.owner())) {
        host.use(item, reason);
      }
    }
    host.solve();
    return host.progress() > before;
  }

  private WholeProgram wholeProgram(List<SharedConstant> constants, Cache cache) {
    return new WholeProgram(
        onEitherSide(side -> side.reached()),
        host.reached(),
        onEitherSide(Profiling::classesOf),
        onEitherSide(side -> side.instantiated()),
        onEitherSide(side -> side.unseen()),
        constants,
        callbacks.watched(),
        cache);
  }

  private static Set<ClassInfo> classesOf(Solver side) {
    Set<ClassInfo> classes = new LinkedHashSet<>(side.platformClasses());
    side.kept().forEach(item -> classes.add(item.owner()));
    return classes;
  }

  private <T> Set<T> onEitherSide(Function<Solver, Set<T>> found) {
    Set<T> all = new LinkedHashSet<>(found.apply(host));
    all.addAll(found.apply(enclave));
    return all;
  }
}
