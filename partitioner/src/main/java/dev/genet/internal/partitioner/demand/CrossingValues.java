package dev.genet.internal.partitioner.demand;

import com.google.common.collect.Streams;
import dev.genet.internal.codec.Inherited;
import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.codec.JdkValue;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.partitioner.jdk.ReflectiveUse;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The JDK's side of what crosses the boundary. */
final class CrossingValues {
  private static final Reason CROSSES = Reason.root(Cause.CROSSES_BOUNDARY);
  private static final String MAP = "java/util/Map";
  private static final String ENTRY = "java/util/Map$Entry";
  private static final String THROWABLE = "java/lang/Throwable";
  private static final String SET = "java/util/Set";

  private final Plan plan;
  private final Program classes;
  private final List<ClassInfo> entering = new ArrayList<>();

  /** {@code classes} is the program that was analysed. */
  CrossingValues(Plan plan, Program classes) {
    this.plan = plan;
    this.classes = classes;
    for (WireClass permitted : plan.inputs().classes()) {
      ClassInfo type = classes.classOf(permitted.type());
      // What the enclave does not have cannot arrive.
      if (type != null && (type.isPlatform() || plan.enclave().keeps(type))) {
        entering.add(type);
      }
    }
  }

  /** What holds of {@code enters:}, {@code leaves:} and {@code crosses:}. */
  Stream<String> facts() {
    List<ClassInfo> leaving = plan.jdk().outboundTypes().stream().map(classes::get).toList();
    return Streams.concat(
        entering.stream().map(type -> "enters:" + type),
        leaving.stream().map(type -> "leaves:" + type),
        Stream.concat(entering.stream(), leaving.stream())
            .flatMap(type -> type.supertypes().stream())
            .distinct()
            .map(parent -> "crosses:" + parent));
  }

  /** The JDK's types of which a value may enter. */
  SortedSet<String> enteringOfJdk() {
    return entering.stream()
        .flatMap(type -> type.supertypes().stream())
        .filter(ClassInfo::isPlatform)
        .map(ClassInfo::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether a value can cross that has a codec in this family of {@link JdkCodecs}. */
  boolean needsCodecsOf(int family) {
    return JdkCodecs.all().stream().anyMatch(value -> value.family == family && mayCross(value));
  }

  /** A value beyond the basic ones may hold a container, a comparator or an entry. */
  boolean needsMoreThanBasicCodecs() {
    return JdkCodecs.all().stream()
        .anyMatch(value -> value.family != JdkCodecs.BASIC && mayCross(value));
  }

  private boolean mayCross(JdkValue value) {
    ClassInfo type = classes.get(Type.getInternalName(value.type));
    return Stream.concat(entering.stream(), copied())
            .anyMatch(one -> one.supertypes().contains(type))
        || plan.jdk().outboundTypes().stream()
            .map(classes::get)
            .anyMatch(declared -> mayBeBoth(declared, type));
  }

  /** The JDK's classes for a type with a codec may have any of its interfaces. */
  private static boolean mayBeBoth(ClassInfo declared, ClassInfo type) {
    return declared.supertypes().contains(type)
        || type.supertypes().contains(declared)
        || (declared.isPlatform() && declared.isInterface() && !type.has(Opcodes.ACC_FINAL));
  }

  /** Whether a codec must get around an application's override of one of the JDK's methods. */
  boolean hasOverrides() {
    return copied().anyMatch(this::overridesWhatItsCodecCalls);
  }

  /** Whether the enclave makes an object by the constructor of a superclass. */
  boolean needsSerializationConstructors() {
    return entering.stream().anyMatch(type -> type.isPlatform() && type.isSubtypeOf(THROWABLE))
        || copied().anyMatch(type -> type.isSubtypeOf(ENTRY) && overridesWhatItsCodecCalls(type));
  }

  private Stream<ClassInfo> copied() {
    return Stream.concat(plan.boundary().inbound().stream(), plan.boundary().outbound().stream())
        .map(classes::get);
  }

  /** By names alone, as the codec decides it. */
  private boolean overridesWhatItsCodecCalls(ClassInfo type) {
    ClassInfo parent = type.platformSuperclass();
    Set<String> called = parent == null ? Set.of() : calledOn(parent);
    return type.lineage().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.methods().stream())
        .anyMatch(method -> called.contains(method.name()) && plan.enclave().keeps(method));
  }

  private static Set<String> calledOn(ClassInfo jdkClass) {
    Set<String> names = new HashSet<>();
    if (jdkClass.isSubtypeOf(THROWABLE)) {
      names.addAll(Inherited.OF_EXCEPTIONS);
      jdkClass.lineage().forEach(owner -> names.addAll(JdkCodecs.gettersOf(owner.toString())));
    } else if (!jdkClass.isAbstract() && jdkClass.isSubtypeOf(ENTRY)) {
      names.addAll(Inherited.OF_ENTRIES);
    } else if (!jdkClass.isAbstract() && isContainer(jdkClass)) {
      names.addAll(Inherited.OF_CONTAINERS);
    }
    return names;
  }

  private static boolean isContainer(ClassInfo type) {
    return type.isSubtypeOf("java/util/Collection") || type.isSubtypeOf(MAP);
  }

  /** Keeps what the codecs make and read by reflection. */
  void keepIn(Solver solver) {
    for (WireClass permitted : plan.inputs().classes()) {
      ClassInfo type = solver.mention(permitted.type().getInternalName(), CROSSES);
      if (type == null) {
        continue;
      }
      if (type.isEnum() || type.isSubtypeOf(THROWABLE)) {
        solver.instantiate(type, CROSSES);
      } else if (isContainer(type)) {
        ReflectiveUse.ofConstructors(solver, type, CROSSES);
      }
      // A locked wrapper arrives with the number of whatever it wraps.
      if (type.name().equals(SET) || type.name().equals(MAP)) {
        JdkCodecs.all().stream()
            .map(value -> solver.program.get(Type.getInternalName(value.type)))
            .filter(value -> value.isSubtypeOf(MAP) || value.isSubtypeOf(type.name()))
            .forEach(value -> ReflectiveUse.ofConstructors(solver, value, CROSSES));
      }
    }
    // The codec makes a plain instance of a JDK superclass, and takes over its fields.
    entering.stream()
        .flatMap(type -> Stream.ofNullable(type.isPlatform() ? null : type.platformSuperclass()))
        .filter(parent -> !parent.isAbstract() && isContainer(parent))
        .forEach(parent -> solver.instantiate(solver.program.get(parent.name()), CROSSES));
    copied()
        .flatMap(type -> type.lineage().stream())
        .filter(ClassInfo::isPlatform)
        .distinct()
        .map(owner -> solver.program.get(owner.name()))
        .forEach(
            owner -> {
              owner.fields().stream()
                  .filter(field -> !field.isStatic())
                  .forEach(field -> solver.keep(field, CROSSES));
              owner.methods().stream()
                  .filter(MethodInfo::isConstructor)
                  .forEach(constructor -> solver.reach(constructor, CROSSES));
            });
  }
}
