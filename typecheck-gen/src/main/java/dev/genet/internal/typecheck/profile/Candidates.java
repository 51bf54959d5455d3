package dev.genet.internal.typecheck.profile;

import com.google.common.collect.Sets;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Allow;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Widening;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.copy.SharedConstant;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.Type;

/** The classes that can stand behind a type, and what each of the program's objects crosses as. */
public final class Candidates {
  /** Code meets their exceptions without naming any class of theirs. */
  private static final Set<String> BASIC_PACKAGES =
      Set.of(
          "java/lang",
          "java/lang/reflect",
          "java/io",
          "java/util",
          "java/util/concurrent",
          "dev/genet");

  final List<SharedConstant> constants;
  private final Program program;
  private final Configuration configuration;
  private final Hierarchy hierarchy;
  private final Set<ClassInfo> inbound;
  private final Set<ClassInfo> allowed;
  private final Set<ClassInfo> instantiated;

  private final Set<String> platformValues;
  private final Set<ClassInfo> named;
  private final Set<String> packagesInUse = new HashSet<>();
  private final Map<Map.Entry<Type, Widening>, List<WireClass>> subtypes = new HashMap<>();
  private final Map<ClassInfo, List<ClassInfo>> ownBySupertype;
  private final Map<ClassInfo, List<ClassInfo>> nameableBySupertype;
  final CodecTable codecs;

  /**
   * @param inbound the program's classes that declarations lead to
   * @param allowed those that enter only by an {@code Allow} rule, or where they are seen to flow
   * @param instantiated the classes that the program is seen to make
   * @param named the classes that the program names
   * @param platformValues the JDK's enums and exceptions, by internal name
   */
  public Candidates(
      Program program,
      Configuration configuration,
      Set<ClassInfo> inbound,
      Set<ClassInfo> allowed,
      Set<ClassInfo> instantiated,
      Collection<ClassInfo> named,
      Set<String> platformValues,
      List<SharedConstant> constants) {
    this.constants = constants;
    this.program = program;
    this.configuration = configuration;
    this.inbound = inbound;
    this.allowed = allowed;
    this.instantiated = instantiated;
    List<ClassInfo> own =
        Stream.of(inbound, allowed, configuration.entryClasses())
            .flatMap(Collection::stream)
            .toList();
    ownBySupertype = bySupertype(own.stream());
    nameableBySupertype =
        bySupertype(
            Stream.concat(own.stream(), named.stream())
                .flatMap(type -> type.supertypes().stream()));
    this.platformValues = platformValues;
    this.named = Set.copyOf(named);
    named.forEach(type -> packagesInUse.add(type.packageName()));
    packagesInUse.removeAll(BASIC_PACKAGES);
    hierarchy = new Hierarchy(program);
    codecs = new CodecTable(program);
  }

  /** The JDK can only hand back those of the program's classes that the program makes. */
  Stream<WireClass> of(Generic declared, Widening reason) {
    return subtypes
        .computeIfAbsent(
            Map.entry(declared.erasure(), reason), key -> subtypesOf(key.getKey(), reason).toList())
        .stream()
        .filter(
            candidate ->
                candidate.type().getSort() == Type.ARRAY
                    || hierarchy.infer(classOf(candidate), declared) != null);
  }

  /** Generic code keeps a {@code T[]} in an array of the variable's bound, or of {@code Object}. */
  Stream<WireClass> erasedArraysOf(Type declared, Type erasure) {
    ClassInfo element =
        declared.getSort() == Type.ARRAY ? hierarchy.classOf(declared.getElementType()) : null;
    return Stream.ofNullable(element)
        .flatMap(type -> type.supertypes().stream())
        .map(
            type ->
                Type.getType(
                    "[".repeat(declared.getDimensions()) + Type.getObjectType(type.name())))
        .filter(array -> hierarchy.isSubtype(array, erasure))
        .map(WireClass::listed);
  }

  /** Empty for an object that cannot cross. */
  Stream<WireClass> of(Allocation object) {
    boolean exact = object.kind() == Allocation.Kind.EXACT;
    if (object.kind() == Allocation.Kind.LAMBDA) {
      return Stream.empty();
    } else if (object.type().getSort() == Type.ARRAY) {
      return exact
          ? Stream.of(WireClass.listed(object.type()))
          : arraysOf(Hierarchy.componentOf(object.type()));
    }
    ClassInfo type = program.get(object.type().getInternalName());
    return exact ? exactly(type) : ofJdk(object.type());
  }

  /** What an {@code Allow} rule's class stands for. An abstract one of the JDK means its own. */
  Stream<WireClass> of(Allow rule) {
    ClassInfo type = hierarchy.classOf(rule.type());
    if (type == null) {
      return Stream.of(WireClass.listed(rule.type()));
    }
    // A refusal names a private class of the JDK by the public type that it is rebuilt as.
    Stream<WireClass> rebuilt =
        codecs.all().stream().filter(codec -> codec.type().equals(rule.type()));
    return Stream.concat(
        rebuilt, type.isPlatform() && type.isAbstract() ? ofJdk(rule.type()) : exactly(type));
  }

  /** The program's classes that may enter by value. */
  Set<ClassInfo> values() {
    return Sets.union(inbound, allowed);
  }

  /** False for a type of which it is plain that no instance can be changed. */
  boolean mayChange(Type type) {
    ClassInfo known = hierarchy.classOf(type);
    return known == null
        ? type.getSort() == Type.ARRAY
        : !known.isEnum()
            && !configuration.isEntry(known)
            && !known
                .name()
                .matches(
                    "java/lang/(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double)");
  }

  ClassInfo classOf(WireClass crossing) {
    return program.get(crossing.type().getInternalName());
  }

  private Stream<WireClass> subtypesOf(Type type, Widening reason) {
    if (type.getSort() == Type.ARRAY) {
      return arraysOf(Hierarchy.componentOf(type));
    }
    Stream<WireClass> own =
        ownBySupertype.getOrDefault(hierarchy.classOf(type), List.of()).stream()
            .filter(
                candidate ->
                    configuration.isEntry(candidate)
                        || switch (reason) {
                          case ALLOW_RULE -> true;
                          case JDK ->
                              inbound.contains(candidate)
                                  && (instantiated.contains(candidate) || candidate.isEnum());
                          default -> inbound.contains(candidate);
                        })
            .map(WireClass::listed);
    Stream<WireClass> arrays =
        Stream.ofNullable(Hierarchy.isAboveArrays(type) ? WireClass.ANY_ARRAY : null);
    return Stream.of(
            own,
            ofJdk(type).filter(value -> reason != Widening.THROWN || mayBeThrown(value)),
            arrays)
        .flatMap(some -> some);
  }

  /** Each exception brings code into the enclave, so those of parts that nothing uses stay out. */
  private boolean mayBeThrown(WireClass ofJdk) {
    ClassInfo type = classOf(ofJdk);
    String home = type.packageName();
    if (!type.isThrowable() || named.contains(type)) {
      return true;
    }
    return (BASIC_PACKAGES.contains(home)
            || packagesInUse.contains(home)
            || packagesInUse.contains(StringUtils.substringBeforeLast(home, "/")))
        && codecs.referencesOf(ofJdk).others().stream().allMatch(Candidates::isPlainPart);
  }

  /** Not a certificate, say, or a class. */
  private static boolean isPlainPart(Type part) {
    return !part.equals(Type.getType(Class.class))
        && !part.getClassName().startsWith("java.security.");
  }

  private Stream<WireClass> exactly(ClassInfo type) {
    for (ClassInfo crossesAs : type.lineage()) {
      if (configuration.isEntry(crossesAs)) {
        return Stream.of(WireClass.listed(crossesAs));
      }
    }
    ClassInfo value = type.enumOrSelf();
    if (inbound.contains(value)
        || allowed.contains(value)
        || platformValues.contains(value.name())) {
      return Stream.of(WireClass.listed(value));
    }
    return type.isPlatform() ? codecs.taking(type) : Stream.empty();
  }

  private Stream<WireClass> ofJdk(Type type) {
    ClassInfo known = hierarchy.classOf(type);
    if (known == null || !known.isPlatform()) {
      return Stream.empty();
    }
    boolean aboveEnumsOrExceptions =
        known.isInterface()
            || known.node().superName == null
            || known.isSubtypeOf("java/lang/Enum")
            || known.isThrowable();
    Stream<WireClass> listed =
        (aboveEnumsOrExceptions ? platformValues.stream() : Stream.<String>empty())
            .map(name -> WireClass.listed(Type.getObjectType(name)))
            .filter(candidate -> hierarchy.isSubtype(candidate.type(), type));
    return Stream.concat(codecs.all().stream().filter(codec -> mayRebuild(codec, type)), listed);
  }

  /** A codec's type is only a bound: what it takes may have a subtype, or a marker interface. */
  boolean mayRebuild(WireClass codec, Type declared) {
    ClassInfo type = hierarchy.classOf(declared);
    if (!codecs.all().contains(codec) || type == null || !type.isPlatform()) {
      return false;
    }
    ClassInfo bound = classOf(codec);
    if (bound.supertypes().contains(type)) {
      return true;
    }
    boolean container =
        bound.isSubtypeOf("java/util/Collection") || bound.isSubtypeOf("java/util/Map");
    boolean marker =
        type.isInterface() && type.methods().isEmpty() && type.node().interfaces.isEmpty();
    // The codecs are compiled for Java 8, so they cannot name these types as their bounds.
    boolean sequenced =
        type.name().startsWith("java/util/Sequenced")
            && container
            && (type.supertypes().contains(bound)
                || (bound.name().equals("java/util/Set")
                    && type.isSubtypeOf("java/util/Collection")));
    return bound.isAbstract()
        && (marker
            || sequenced
            || (type.supertypes().contains(bound)
                && (!container || (type.isAbstract() && !type.isInterface()))));
  }

  private Stream<WireClass> arraysOf(Type component) {
    Type element = component.getSort() == Type.ARRAY ? component.getElementType() : component;
    if (Hierarchy.isAboveArrays(element)) {
      return Stream.of(WireClass.ANY_ARRAY);
    }
    String dimensions =
        "[".repeat(component.getSort() == Type.ARRAY ? component.getDimensions() + 1 : 1);
    Stream<Type> below =
        nameableBySupertype.getOrDefault(hierarchy.classOf(element), List.of()).stream()
            .map(type -> Type.getObjectType(type.name()));
    return Stream.concat(Stream.of(element), below)
        .distinct()
        .map(type -> WireClass.listed(Type.getType(dimensions + type)));
  }

  private static Map<ClassInfo, List<ClassInfo>> bySupertype(Stream<ClassInfo> classes) {
    Map<ClassInfo, List<ClassInfo>> index = new HashMap<>();
    classes
        .distinct()
        .forEach(
            type ->
                type.supertypes()
                    .forEach(
                        parent ->
                            index.computeIfAbsent(parent, key -> new ArrayList<>()).add(type)));
    return index;
  }
}
