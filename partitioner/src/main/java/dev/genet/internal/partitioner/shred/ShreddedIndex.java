package dev.genet.internal.partitioner.shred;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.ExcludeReader;
import dev.genet.internal.model.plan.Exclusions;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.jdk.SortedHashes;
import dev.genet.internal.wire.IncludePatterns;
import dev.genet.internal.wire.ShreddedKeys;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InnerClassNode;

/** Writes the index of what was removed. {@link ShreddedKeys} has its format. */
public final class ShreddedIndex {
  private final LongStream.Builder keys = LongStream.builder();

  private ShreddedIndex() {}

  /** The JDK's part, which does not depend on the application. */
  public static SortedHashes ofJdk(JdkSlice slice) {
    JdkImage jdk = slice.program().jdk();
    ShreddedIndex index = new ShreddedIndex();
    index.addClasses(jdk.classNames(), slice.classes(), slice::keeps, slice.hasInstances());
    jdk.modules().values().stream()
        .flatMap(JdkModule::resources)
        .filter(path -> !slice.resources().containsKey(path))
        .forEach(path -> index.keys.add(ShreddedKeys.ofResource(path)));
    slice.servicesLeftOut().forEach(name -> index.keys.add(ShreddedKeys.ofService(name)));
    return SortedHashes.of(index.keys.build());
  }

  /** The whole index, given the JDK's part and the resources that the JDK keeps. */
  public static byte[] of(
      Program program, Plan plan, SortedHashes ofJdk, List<String> resourcesOfJdk) {
    KeptCode kept = plan.enclave();
    ShreddedIndex index = new ShreddedIndex();
    patternKeys(program, plan).forEach(index.keys);
    index.addClasses(
        program.classNames(),
        kept.classes().stream().map(program::get).toList(),
        kept::keeps,
        kept::isLive);
    program
        .classPath()
        .resources()
        .keySet()
        .forEach(path -> index.keys.add(ShreddedKeys.ofResource(path)));
    // Both may have a resource of one name, and it is missed only if neither keeps it.
    SortedHashes present =
        SortedHashes.of(
            Stream.concat(kept.resources().keySet().stream(), resourcesOfJdk.stream())
                .mapToLong(ShreddedKeys::ofResource));
    return ofJdk.union(SortedHashes.of(index.keys.build()), present).toBytes();
  }

  /**
   * A pattern is not for the package of an entry class, whose members it would offer, or of the
   * main class.
   */
  public static LongStream patternKeys(Program program, Plan plan) {
    Set<String> packages =
        program
            .classNames()
            .map(ShreddedIndex::packageOf)
            .collect(Collectors.toCollection(HashSet::new));
    Stream.concat(
            plan.boundary().entryClasses().stream(), Stream.ofNullable(plan.rules().mainClass()))
        .map(ShreddedIndex::packageOf)
        .forEach(packages::remove);
    Multiset<String> included = HashMultiset.create();
    plan.rules().included().stream()
        .map(Symbol::owner)
        .distinct()
        .map(ShreddedIndex::packageOf)
        .forEach(included::add);
    return packages.stream()
        .flatMapToLong(
            name ->
                IntStream.rangeClosed(
                        Math.max(1, IncludePatterns.MANY - included.count(name)),
                        IncludePatterns.MANY)
                    .mapToLong(rules -> ShreddedKeys.ofPattern(name, rules)));
  }

  private static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('/'))).replace('/', '.');
  }

  /** The lines of {@link ShreddedKeys#NAMED}. */
  public static byte[] namedRules(JdkSlice jdk) {
    return linesOf(jdk.namedRules());
  }

  /** More such lines, for the classes that are excluded. */
  public static byte[] namedRules(Exclusions excluded) {
    return linesOf(
        Maps.transformValues(
            Maps.filterKeys(excluded.patterns(), Symbol::isClass), ExcludeReader::ruleOf));
  }

  private static byte[] linesOf(Map<?, String> rules) {
    return rules.entrySet().stream()
        .map(rule -> rule.getKey() + " " + rule.getValue() + "\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  private void addClasses(
      Stream<String> all,
      List<ClassInfo> kept,
      Predicate<Item> keeps,
      Predicate<ClassInfo> hasInstances) {
    Set<String> absent = all.collect(Collectors.toCollection(HashSet::new));
    kept.forEach(type -> absent.remove(type.name()));
    absent.forEach(name -> keys.add(ShreddedKeys.ofClass(name.replace('/', '.'))));
    kept.forEach(type -> addMembers(type, keeps, hasInstances.test(type), absent));
  }

  private void addMembers(
      ClassInfo type, Predicate<Item> keeps, boolean hasInstances, Set<String> absent) {
    String owner = type.toString();
    if (!type.isAbstract()
        && !hasInstances
        && type.methods().stream().anyMatch(MethodInfo::isConstructor)) {
      keys.add(ShreddedKeys.ofInstances(owner));
    }
    for (MethodInfo method : type.methods()) {
      if (!keeps.test(method) && !method.isInitializer()) {
        keys.add(
            ShreddedKeys.ofMethod(
                owner,
                method.name(),
                method.descriptor().substring(0, method.descriptor().indexOf(')') + 1)));
        addListing(
            owner,
            method.isConstructor()
                ? ShreddedKeys.Listing.CONSTRUCTORS
                : ShreddedKeys.Listing.METHODS,
            method.access());
      }
    }
    for (FieldInfo field : type.fields()) {
      if (!keeps.test(field)) {
        keys.add(ShreddedKeys.ofField(owner, field.name()));
        addListing(owner, ShreddedKeys.Listing.FIELDS, field.access());
      }
    }
    if (type.node().nestMembers != null && !Collections.disjoint(absent, type.node().nestMembers)) {
      addListing(owner, ShreddedKeys.Listing.NEST, 0);
    }
    for (InnerClassNode inner : type.node().innerClasses) {
      if (type.name().equals(inner.outerName) && absent.contains(inner.name)) {
        addListing(owner, ShreddedKeys.Listing.CLASSES, inner.access);
      }
    }
  }

  private void addListing(String owner, ShreddedKeys.Listing listing, int access) {
    keys.add(ShreddedKeys.ofListing(owner, listing, false));
    if ((access & Opcodes.ACC_PUBLIC) != 0) {
      keys.add(ShreddedKeys.ofListing(owner, listing, true));
    }
  }
}
