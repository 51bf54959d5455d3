package dev.genet.internal.model.config;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Companions;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.integration.Frameworks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What genet.xml says, with every name resolved. Lists are sorted, so the order of rules does not
 * reach the output.
 *
 * @param included classes, which stand for all their members too, and single members
 * @param includedByName those of them that a rule names without a pattern
 * @param excluded the text of the rule for each class and method, in no order
 * @param logLevels the finest that may leave, by the name of a logger
 * @param nativeLibraries the files, by the name that they get in the enclave
 * @param entrySet the entry classes, to look up
 * @param applicationJars those of the main class and of the user's entry classes
 */
public record Configuration(
    @Nullable ClassInfo mainClass,
    List<ClassInfo> entryClasses,
    List<Item> included,
    Set<Item> includedByName,
    List<Named> includedNames,
    Map<Item, String> excluded,
    List<String> resources,
    List<Path> metadataFolders,
    List<String> settings,
    SortedMap<String, LogLevel> logLevels,
    SortedMap<String, Path> nativeLibraries,
    BoundaryRules boundary,
    TaintRules taint,
    Confinement confinement,
    Frameworks frameworks,
    Jvm jvm,
    int byteLimit,
    int objectLimit,
    Set<ClassInfo> entrySet,
    Set<Container> applicationJars) {

  /** As if it had a {@code Callback} rule for each of these types too. */
  public Configuration withCallbacks(List<ClassInfo> types) {
    return new Configuration(
        mainClass,
        entryClasses,
        included,
        includedByName,
        includedNames,
        excluded,
        resources,
        metadataFolders,
        settings,
        logLevels,
        nativeLibraries,
        boundary.withCallbacks(types),
        taint,
        confinement,
        frameworks,
        jvm,
        byteLimit,
        objectLimit,
        entrySet,
        applicationJars);
  }

  public boolean isEntry(ClassInfo type) {
    return entrySet.contains(type);
  }

  /** Whether the class's instances live in the enclave: it is an entry class, or extends one. */
  public boolean isEntryOrSubclass(ClassInfo type) {
    return type.supertypes().stream().anyMatch(entrySet::contains);
  }

  /**
   * Whether a container is the user's own, and not a library. Warnings are for code that the user
   * can change.
   */
  public boolean isApplication(Container container) {
    return container.isFolder() || applicationJars.contains(container);
  }

  /** Whether it is the Kotlin companion of an entry class. */
  public boolean isCompanion(ClassInfo type) {
    return entrySet.stream().anyMatch(outer -> Companions.isCompanionOf(type, outer));
  }

  /** Such a field has the same object on both sides: the companion, or its proxy. */
  public boolean holdsCompanion(FieldInfo field) {
    return field.equals(Companions.holderIn(field.owner()))
        && isEntry(field.owner())
        && entrySet.stream().anyMatch(entry -> Companions.isCompanionOf(entry, field.owner()));
  }

  /** Whether the entry class has a shield, or the driver that calls it, or a companion's class. */
  public boolean isShielded(ClassInfo entry) {
    ClassInfo driver = frameworks.driverOf(entry);
    return boundary.shields().containsKey(entry)
        || boundary.shields().keySet().stream()
            .anyMatch(outer -> Companions.isCompanionOf(entry, outer))
        || (driver != null && boundary.shields().containsKey(driver));
  }

  public boolean isApplication(ClassInfo type) {
    return !type.isPlatform() && isApplication(type.container());
  }
}
