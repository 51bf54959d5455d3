package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.flow.WholeProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** What the host may do by reflection with names that the build cannot work out. */
final class BlindSpots {

  private final Configuration configuration;
  private final Slice host;

  final boolean constructs;

  /**
   * A library makes the classes that it is told of, but the application may make any of its own.
   */
  final boolean applicationConstructs;

  private final boolean invokes;
  private final boolean applicationInvokes;

  BlindSpots(Configuration configuration, Slice hostsOwn) {
    this.configuration = configuration;
    this.host = hostsOwn;
    constructs = sites(api -> api.kind().findsConstructors()).findAny().isPresent();
    applicationConstructs = inApplication(api -> api.kind().findsConstructors());
    invokes = !host.unresolved().isEmpty() && WholeProgram.invokesReflectively(host.reached());
    applicationInvokes = invokes && inApplication(api -> api.kind().findsMethods());
  }

  /** For a member of an entry class. A library keeps to those that are public. */
  boolean mayCall(MethodInfo method) {
    return mayCall(method, method.has(Opcodes.ACC_PUBLIC));
  }

  /**
   * Those of the application's classes and members that may be used so. A library uses those that
   * are annotated, or that nothing else does.
   */
  List<Item> among(List<ClassInfo> classes, Predicate<ClassInfo> forLibraries) {
    boolean anyField = inApplication(api -> api.kind().findsStaticFields());
    boolean initializes =
        sites(api -> api.has(ReflectionApi.Trait.INITIALIZES)).findAny().isPresent();
    List<Item> found = new ArrayList<>();
    for (ClassInfo type : classes) {
      if (!type.isAbstract()
          && !type.isEnum()
          && (applicationConstructs || (constructs && forLibraries.test(type)))) {
        found.add(type);
      }
      for (MethodInfo method : type.methods()) {
        boolean open = !host.reached().contains(method) || Offers.isAnnotated(method);
        // What a constructor stores needs no run: the fields of an object made so are unknown.
        if (method.isInitializer()
            ? initializes
            : mayCall(method, open) && (open || !method.isConstructor())) {
          found.add(method);
        }
      }
      type.fields().stream()
          .filter(
              field -> field.isStatic() && (anyField || field.node().visibleAnnotations != null))
          .forEach(found::add);
    }
    return found;
  }

  private boolean mayCall(MethodInfo method, boolean forLibraries) {
    return method.isConstructor()
        ? applicationConstructs || (constructs && forLibraries)
        : applicationInvokes || (invokes && forLibraries);
  }

  private boolean inApplication(Predicate<ReflectionApi> lookups) {
    return sites(lookups).anyMatch(site -> configuration.isApplication(site.method().owner()));
  }

  private Stream<Site> sites(Predicate<ReflectionApi> lookups) {
    return host.unresolved().stream()
        .filter(
            site ->
                Stream.ofNullable(Site.targetOf(site.instruction()))
                    .flatMap(target -> ReflectionApi.named(target.getName()).stream())
                    .anyMatch(lookups));
  }
}
