package dev.genet.internal.partitioner.metadata;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.Lookups;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reachability;
import dev.genet.internal.partitioner.reach.Solver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * Applies the metadata of each JAR of which the enclave has a class, of the folders that genet.xml
 * names, and of Genet's integrations.
 */
public final class MetadataPlugin implements Plugin {
  private final Solver solver;
  private final Lookups lookups;
  private final Configuration configuration;
  private final Diagnostics diagnostics;
  private final Guesses keeper;
  private final List<KeepRule> everywhere = new ArrayList<>();
  private final IdentityHashMap<Container, Library> libraries = new IdentityHashMap<>();
  private final Supplier<List<ClassInfo>> application;

  private record Library(List<KeepRule> rules, Supplier<List<ClassInfo>> nearby) {}

  public MetadataPlugin(
      Solver solver, Lookups lookups, Configuration configuration, Diagnostics diagnostics) {
    this.solver = solver;
    this.lookups = lookups;
    this.configuration = configuration;
    this.diagnostics = diagnostics;
    keeper = new Guesses(solver, configuration);
    application =
        Suppliers.memoize(() -> Reachability.applicationClasses(solver.program, configuration));
    everywhere.addAll(
        MetadataFiles.ofIntegrations(configuration.frameworks().metadata(), diagnostics));
    for (Path folder : configuration.metadataFolders()) {
      everywhere.addAll(MetadataFiles.inFolder(ClassPath.openFolder(folder), diagnostics));
    }
    for (Container container : solver.program.classPath().containers()) {
      if (MetadataFiles.isAllOf(container)) {
        everywhere.addAll(MetadataFiles.onClassPath(container, diagnostics::error));
      }
    }
  }

  @Override
  public void onSettled() {
    List<ClassInfo> kept =
        solver.kept().stream().filter(ClassInfo.class::isInstance).map(Item::owner).toList();
    Set<Container> loadingClasses =
        containersThatLookUp(ReflectionApi.Kind.CLASS, ReflectionApi.Kind.DYNAMIC_PROXY);
    solver.reached().stream()
        .filter(method -> method.has(Opcodes.ACC_NATIVE))
        .forEach(method -> loadingClasses.add(method.owner().container()));
    Set<Container> loadingResources =
        containersThatLookUp(
            ReflectionApi.Kind.RESOURCE,
            ReflectionApi.Kind.RESOURCE_BESIDE_CLASS,
            ReflectionApi.Kind.BUNDLE);
    Set<Container> used = Sets.newIdentityHashSet();
    kept.forEach(type -> used.add(type.container()));

    Scope all = new Scope(keeper, kept, application, true, true);
    everywhere.forEach(rule -> rule.apply(all));
    for (Container container : solver.program.classPath().containers()) {
      if (used.contains(container)) {
        Library library = libraries.computeIfAbsent(container, this::read);
        Scope scope =
            new Scope(
                keeper,
                kept,
                library.nearby(),
                mayLoadFrom(container, loadingClasses),
                mayLoadFrom(container, loadingResources));
        library.rules().forEach(rule -> rule.apply(scope));
      }
    }
  }

  /** The application may ask any library, and any library may ask the application. */
  private boolean mayLoadFrom(Container container, Set<Container> loading) {
    return loading.stream()
        .anyMatch(
            asker ->
                asker == container
                    || configuration.isApplication(asker)
                    || configuration.isApplication(container));
  }

  private Set<Container> containersThatLookUp(ReflectionApi.Kind... kinds) {
    Set<Container> containers = Sets.newIdentityHashSet();
    lookups.open().stream()
        .filter(open -> List.of(kinds).contains(open.api().kind()))
        .map(open -> open.site().method().owner())
        .filter(owner -> !keeper.isOfFramework(owner))
        .forEach(owner -> containers.add(owner.container()));
    return containers;
  }

  private Library read(Container container) {
    return new Library(
        MetadataFiles.onClassPath(
            container,
            configuration.isApplication(container) ? diagnostics::error : diagnostics::warn),
        Suppliers.memoize(
            () ->
                Stream.concat(keeper.classesOf(container), application.get().stream())
                    .distinct()
                    .toList()));
  }
}
