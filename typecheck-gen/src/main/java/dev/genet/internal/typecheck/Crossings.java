package dev.genet.internal.typecheck;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Allow;
import dev.genet.internal.model.config.Configuration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Follows declared types from the entry methods, through fields and type arguments, to the classes
 * that can stand behind them.
 */
public final class Crossings {
  /** A value of these types may be sorted, and bring its comparator along. */
  private static final List<String> SORTED =
      List.of(
          "java/util/TreeMap",
          "java/util/TreeSet",
          "java/util/PriorityQueue",
          "java/util/concurrent/ConcurrentSkipListMap",
          "java/util/concurrent/ConcurrentSkipListSet",
          "java/util/concurrent/PriorityBlockingQueue");

  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Map<ClassInfo, List<ClassInfo>> possibleSubtypes = new HashMap<>();
  private final Predicate<ClassInfo> possibleAsDeclared;
  private final Set<ClassInfo> values = new LinkedHashSet<>();
  private final Set<ClassInfo> named = new LinkedHashSet<>();
  private final Queue<ClassInfo> pending = new ArrayDeque<>();

  private Crossings(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Collection<ClassInfo> made,
      Predicate<ClassInfo> possibleAsDeclared) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
    this.possibleAsDeclared = possibleAsDeclared;
    for (ClassInfo type : made) {
      type.supertypes()
          .forEach(
              parent ->
                  possibleSubtypes.computeIfAbsent(parent, key -> new ArrayList<>()).add(type));
    }
  }

  /**
   * What the host can pass.
   *
   * @param made the classes that the host is seen to make
   * @param application its classes, any of which it may also make by reflection
   */
  public static Set<ClassInfo> inbound(
      Program program,
      Configuration configuration,
      Crossability crossability,
      List<BoundaryMethod> entryMethods,
      Collection<ClassInfo> made,
      Collection<ClassInfo> application) {
    Crossings search = onHost(program, configuration, crossability, made, application);
    entryMethods.forEach(entryMethod -> search.declareParameters(entryMethod, false));
    search.declareRules();
    return search.finish();
  }

  /** The classes that {@code Allow} rules name, and what they can hold. */
  public static Set<ClassInfo> allowed(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Collection<ClassInfo> made,
      Collection<ClassInfo> application) {
    Crossings search = onHost(program, configuration, crossability, made, application);
    for (Allow rule : configuration.boundary().allows()) {
      Type type = rule.type();
      search.declare(
          (type.getSort() == Type.ARRAY ? type.getElementType() : type).getInternalName());
    }
    return search.finish();
  }

  private static Crossings onHost(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Collection<ClassInfo> made,
      Collection<ClassInfo> application) {
    Crossings search = new Crossings(program, configuration, crossability, made, type -> true);
    for (ClassInfo type : application) {
      type.supertypes().stream()
          .filter(parent -> !parent.isPlatform())
          .forEach(
              parent ->
                  search
                      .possibleSubtypes
                      .computeIfAbsent(parent, key -> new ArrayList<>())
                      .add(type));
    }
    return search;
  }

  /**
   * Parameters count too, since a callee can put new objects into them. So do those of callbacks.
   */
  public static Set<ClassInfo> outbound(
      Program program,
      Configuration configuration,
      Crossability crossability,
      List<BoundaryMethod> entryMethods,
      Set<ClassInfo> made) {
    return inEnclave(program, configuration, crossability, entryMethods, made).finish();
  }

  /** The declared types, the JDK's among them, behind which {@link #outbound} looks. */
  public static Set<ClassInfo> declaredOutbound(
      Program program,
      Configuration configuration,
      Crossability crossability,
      List<BoundaryMethod> entryMethods,
      Set<ClassInfo> made) {
    Crossings search = inEnclave(program, configuration, crossability, entryMethods, made);
    search.finish();
    return Collections.unmodifiableSet(search.named);
  }

  private static Crossings inEnclave(
      Program program,
      Configuration configuration,
      Crossability crossability,
      List<BoundaryMethod> entryMethods,
      Set<ClassInfo> made) {
    Crossings search = new Crossings(program, configuration, crossability, made, made::contains);
    for (BoundaryMethod entryMethod : entryMethods) {
      search.declareParameters(entryMethod, true);
      List<Set<String>> declared = Declared.ofEntryMethod(program, entryMethod);
      declared.get(declared.size() - 1).forEach(search::declare);
    }
    search.declare("java/lang/Throwable");
    search.declareRules();
    return search;
  }

  private void declareRules() {
    configuration.included().stream()
        .filter(item -> item instanceof ClassInfo type && !type.isPlatform())
        .forEach(type -> declare(type.owner().name()));
    configuration
        .boundary()
        .sharedStatics()
        .forEach(field -> Declared.ofField(program, field).forEach(this::declare));
  }

  /** A callback stays on the host, but its type arguments say what may be passed to it. */
  private void declareParameters(BoundaryMethod entryMethod, boolean withCallbacks) {
    if (entryMethod.isEquals()) {
      // It takes any object, but can only be true for those that it tests for.
      entryMethod.method().instructions(TypeInsnNode.class).stream()
          .filter(
              test ->
                  test.getOpcode() == Opcodes.INSTANCEOF || test.getOpcode() == Opcodes.CHECKCAST)
          .forEach(test -> declare(test.desc));
    } else if (!isBridgeToSibling(entryMethod)) {
      List<Set<String>> declared = Declared.ofEntryMethod(program, entryMethod);
      Type[] parameters = Type.getArgumentTypes(entryMethod.method().descriptor());
      for (int i = 0; i < parameters.length; i++) {
        if (withCallbacks || !configuration.boundary().isCallback(parameters[i])) {
          declared.get(i).forEach(this::declare);
        }
      }
    }
  }

  /** Such a bridge casts its arguments at once, so the method that it calls says what they are. */
  private static boolean isBridgeToSibling(BoundaryMethod entryMethod) {
    return entryMethod.method().has(Opcodes.ACC_BRIDGE)
        && entryMethod.method().instructions(MethodInsnNode.class).stream()
            .anyMatch(call -> !call.desc.equals(entryMethod.method().descriptor()));
  }

  private void declare(String name) {
    ClassInfo type = program.find(name);
    if (type != null && named.add(type)) {
      pending.add(type);
    }
  }

  private Set<ClassInfo> finish() {
    while (!pending.isEmpty()) {
      ClassInfo declared = pending.remove();
      if (possibleAsDeclared.test(declared)) {
        admit(declared);
      }
      possibleSubtypes.getOrDefault(declared, List.of()).forEach(this::admit);
      if (SORTED.stream().anyMatch(sorted -> program.get(sorted).supertypes().contains(declared))) {
        declare("java/util/Comparator");
      }
    }
    return Collections.unmodifiableSet(values);
  }

  private void admit(ClassInfo made) {
    ClassInfo type = made.enumOrSelf();
    boolean copied =
        !type.isPlatform()
            && (type.isEnum() || !type.isAbstract())
            && !configuration.isEntryOrSubclass(type)
            && crossability.canCross(type);
    if (!copied || !values.add(type) || type.isEnum()) {
      return;
    }
    for (ClassInfo owner : type.lineage()) {
      if (!owner.isPlatform()) {
        Declared.ofSuperclass(program, owner).forEach(this::declare);
        owner.fields().stream()
            .filter(field -> !field.isStatic())
            .forEach(field -> Declared.ofField(program, field).forEach(this::declare));
      }
    }
    if (type.isSubtypeOf("java/lang/Throwable")) {
      declare("java/lang/Throwable");
    }
  }
}
