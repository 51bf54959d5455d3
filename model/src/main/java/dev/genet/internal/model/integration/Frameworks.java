package dev.genet.internal.model.integration;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The integrations that a build uses, and what they mean for its classes. */
public final class Frameworks {
  private final Program program;
  private final Map<Integration, Container> code;
  private final Set<ClassInfo> entries;
  private final List<ClassInfo> drivers;
  private final SortedMap<String, byte[]> metadata;
  private final List<String> logFacades;

  Frameworks(
      Program program,
      Map<Integration, Container> code,
      List<ClassInfo> entries,
      SortedMap<String, byte[]> metadata,
      List<String> logFacades) {
    this.logFacades = logFacades;
    this.program = program;
    this.code = code;
    this.entries = Set.copyOf(entries);
    this.metadata = metadata;
    drivers = entries.stream().map(this::driverOf).filter(Objects::nonNull).distinct().toList();
  }

  /** The files in which the installed integrations describe libraries, by name. */
  public SortedMap<String, byte[]> metadata() {
    return metadata;
  }

  /** The prefixes of the binary names of the classes through which programs log. */
  public List<String> logFacades() {
    return logFacades;
  }

  public Set<Integration> integrations() {
    return Collections.unmodifiableSet(code.keySet());
  }

  public boolean isIntegration(Container container) {
    return code.containsValue(container);
  }

  public boolean hasPackageOf(String name) {
    return code.keySet().stream().anyMatch(each -> name.startsWith(each.framework()));
  }

  /** Whether the host may get this class from its framework, whatever host.jar holds. */
  public boolean supplies(ClassInfo type) {
    return hasPackageOf(type.name()) && !entries.contains(type);
  }

  /** Whether the class is neither a framework's nor an integration's, and has code here. */
  public boolean isUsers(ClassInfo type) {
    return !type.isPlatform() && !supplies(type) && !isIntegration(type.container());
  }

  public @Nullable ClassInfo adapterOf(ClassInfo entry) {
    return adaptationsOf(entry).map(each -> program.get(each.adapter())).findFirst().orElse(null);
  }

  public @Nullable ClassInfo driverOf(ClassInfo entry) {
    return adaptationsOf(entry).map(each -> program.get(each.driver())).findFirst().orElse(null);
  }

  public List<ClassInfo> drivers() {
    return drivers;
  }

  /** The interfaces through which the drivers call their adapters. */
  public List<ClassInfo> callbacks() {
    return code.keySet().stream()
        .flatMap(each -> each.callbacks().stream())
        .map(each -> program.get(each.type()))
        .toList();
  }

  /** The internal names of all that such a callback throws. Empty for any other type. */
  public List<String> thrownBy(ClassInfo callback) {
    return code.keySet().stream()
        .flatMap(each -> each.callbacks().stream())
        .filter(each -> each.type().equals(callback.name()))
        .flatMap(each -> each.thrown().stream())
        .toList();
  }

  /** The types whose objects a framework may call while this method of a callback runs. */
  public List<ClassInfo> calledDuring(MethodInfo method) {
    return code.keySet().stream()
        .flatMap(each -> each.reentrances().stream())
        .filter(each -> each.during().matches(method))
        .flatMap(each -> each.types().stream())
        .distinct()
        .map(program::find)
        .filter(Objects::nonNull)
        .toList();
  }

  /** The groups of types that stay on the host together. A version may lack some of a group's. */
  public List<List<ClassInfo>> stayingTogether() {
    return code.keySet().stream()
        .map(each -> each.staying().stream().map(program::find).filter(Objects::nonNull).toList())
        .filter(group -> !group.isEmpty())
        .toList();
  }

  /** Whether a stub runs this method in the enclave, on top of its other methods. */
  public boolean runsInside(MethodInfo method) {
    return !method.isAbstract()
        && code.keySet().stream()
            .flatMap(each -> each.inside().stream())
            .anyMatch(pattern -> pattern.matches(method));
  }

  /** What the drivers reach by reflection. */
  public List<Item> included() {
    return code.keySet().stream()
        .flatMap(integration -> integration.included().stream())
        .flatMap(pattern -> pattern.itemsIn(program, program::classNames).stream())
        .toList();
  }

  /**
   * Whether only the framework calls this method of an entry class, so that it is no entry method.
   */
  public boolean isDriven(ClassInfo entry, MethodInfo method) {
    if (method.isConstructor() || adapterOf(entry) == null) {
      return false;
    }
    return code.keySet().stream()
            .anyMatch(each -> method.descriptor().contains("L" + each.framework()))
        || entry.supertypes().stream()
            .anyMatch(type -> supplies(type) && type.declared(method.signature()) != null);
  }

  /** The integrations' classes that run on the host. */
  public List<ClassInfo> hostClasses() {
    return code.values().stream()
        .flatMap(container -> container.files().stream())
        .map(FilenameUtils::removeExtension)
        .filter(
            name ->
                !name.contains("/enclave/")
                    && code.keySet().stream().noneMatch(each -> each.replaced().containsKey(name)))
        .map(program::get)
        .filter(type -> drivers.stream().noneMatch(type.lineage()::contains))
        .toList();
  }

  private Stream<Integration.Adaptation> adaptationsOf(ClassInfo entry) {
    return code.keySet().stream().map(each -> each.adaptationOf(entry)).filter(Objects::nonNull);
  }
}
