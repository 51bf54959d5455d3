package dev.genet.internal.partitioner.reach;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.ServiceFiles;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.JdkInternals;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.ReflectionApi.Kind;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.plan.Cause;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** How code finds resources, bundles and services by name. */
final class ResourceLookups implements Plugin {
  private final Solver solver;
  private final SortedMap<String, List<Container>> available;
  private final SetMultimap<String, Reason> servicesDone = HashMultimap.create();

  ResourceLookups(Solver solver, LookupPlugin lookups) {
    this.solver = solver;
    available = solver.program.classPath().resources();
    lookups.on(Kind.RESOURCE_BESIDE_CLASS, this::besideClass);
    lookups.on(Kind.RESOURCE, this::fromRoot);
    lookups.on(Kind.BUNDLE, this::bundle);
    lookups.on(Kind.SERVICE, this::service);
  }

  @Override
  public void onQuiet() {
    Set<String> jdkPackages =
        solver.platformClasses().stream().map(ClassInfo::packageName).collect(Collectors.toSet());
    for (String path : startingWith(ServiceFiles.FOLDER)) {
      ClassInfo service =
          solver.program.find(path.substring(ServiceFiles.FOLDER.length()).replace('.', '/'));
      // The JDK loads its own services, such as charsets and drivers, for those who use their API.
      // Not security providers, though: it loads only those that java.security lists.
      // Nor a finder of loggers, since the enclave's lead to the host.

      if (service != null
          && service.isPlatform()
          && !service.name().equals("java/security/Provider")
          && !service.name().equals(JdkInternals.LOGGER_FINDER)
          && (!service.name().equals("java/sql/Driver") || usesDriverManager())
          && jdkPackages.contains(service.packageName().replaceFirst("/spi$", ""))) {
        solver.keepResource(path, new Reason(Cause.SERVICE, service));
      }
      for (Reason reason : solver.reasonsForResource(path)) {
        if (servicesDone.put(path, reason)) {
          ServiceFiles.providers(solver.program.classPath(), path)
              .forEach(
                  name ->
                      construct(
                          solver,
                          solver.mention(name.replace('.', '/'), reason),
                          new Reason(Cause.SERVICE, reason.by())));
        }
      }
    }
  }

  /** Much code names only a date or an exception of that package, and needs no database. */
  private boolean usesDriverManager() {
    return solver.platformClasses().contains(solver.program.find("java/sql/DriverManager"));
  }

  private boolean fromRoot(Site site, ReflectionApi api, Constants constants) {
    PossibleValues paths = constants.argument(site, api.name());
    paths.all(String.class).forEach(path -> keep(site, path));
    return !paths.open();
  }

  private boolean besideClass(Site site, ReflectionApi api, Constants constants) {
    PossibleValues classes = constants.argument(site, api.holder());
    PossibleValues names = constants.argument(site, api.name());
    for (String name : names.all(String.class)) {
      if (name.startsWith("/")) {
        keep(site, name.substring(1));
        continue;
      }
      classes
          .all(Type.class)
          .forEach(type -> keep(site, type.getInternalName().replaceFirst("[^/]*$", "") + name));
      if (classes.open()) {
        available.keySet().stream()
            .filter(path -> ("/" + path).endsWith("/" + name))
            .forEach(path -> keep(site, path));
      }
    }
    return !names.open();
  }

  private boolean bundle(Site site, ReflectionApi api, Constants constants) {
    PossibleValues names = constants.argument(site, api.name());
    names
        .all(String.class)
        .forEach(
            name ->
                Bundles.keep(
                    solver,
                    name,
                    new Reason(Cause.NAMED_IN_CODE, site.method()),
                    new Reason(Cause.REFLECTION, site.method())));
    return !names.open();
  }

  private boolean service(Site site, ReflectionApi api, Constants constants) {
    PossibleValues services = constants.argument(site, api.holder());
    services
        .all(Type.class)
        .forEach(
            type ->
                solver.keepResource(
                    ServiceFiles.FOLDER + type.getClassName(),
                    new Reason(Cause.SERVICE, site.method())));
    return !services.open();
  }

  static void construct(Solver solver, @Nullable ClassInfo type, Reason reason) {
    if (type != null) {
      solver.keep(type, reason);
      Stream.ofNullable(type.declared("<init>()V"))
          .forEach(constructor -> solver.use(constructor, reason));
    }
  }

  private void keep(Site site, String path) {
    solver.keepResource(path, new Reason(Cause.NAMED_IN_CODE, site.method()));
  }

  private Set<String> startingWith(String prefix) {
    return available.subMap(prefix, prefix + Character.MAX_VALUE).keySet();
  }
}
