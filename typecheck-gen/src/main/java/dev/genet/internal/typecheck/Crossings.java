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
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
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

  /** Whether this is about what the host has, of which some stays there. */
  private boolean isOfHost;

  private PlainValues plain;

  private final Queue<ClassInfo> pending = new ArrayDeque<>();

  /**
   * What else the host may send.
   *
   * @param thrown the exceptions that its callbacks and flows may throw
   * @param outcomes the types with which it may complete the enclave's futures
   */
  public record Undeclared(Collection<ClassInfo> thrown, Collection<String> outcomes) {}

  /** What each side may call on the other. */
  public record Calls(
      List<BoundaryMethod> entryMethods, List<BoundaryMethod> callbackMethods, UsedTypes used) {}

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
    plain = new PlainValues(program, configuration, crossability);
    for (ClassInfo type : made) {
      type.supertypes()
          .forEach(
              parent ->
                  possibleSubtypes.computeIfAbsent(parent, key -> new ArrayList<>()).add(type));
    }
  }

  /**
   * What the host can pass, and what its callbacks can answer.
   *
   * @param made the classes that the host is seen to make
   * @param application its classes, any of which it may also make by reflection
   * @param undeclared what no declaration leads to
   * @param values which classes count where only a type of the JDK is declared
   * @param stubTypes hears of each declared type
   */
  public static Set<ClassInfo> inbound(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Calls calls,
      Collection<ClassInfo> made,
      Collection<ClassInfo> application,
      Undeclared undeclared,
      PlainValues values,
      Consumer<ClassInfo> stubTypes) {
    Crossings search = onHost(program, configuration, crossability, made, application);
    search.plain = values;
    calls.entryMethods().forEach(search::declareParameters);
    calls.callbackMethods().forEach(called -> search.declareOperands(called, calls.used()));
    undeclared.thrown().forEach(search::admit);
    undeclared.outcomes().forEach(search::declare);
    search.declareRules();
    Set<ClassInfo> found = search.finish();
    search.named.forEach(stubTypes);
    return found;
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
    search.isOfHost = true;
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
      Calls calls,
      Set<ClassInfo> made) {
    return inEnclave(program, configuration, crossability, calls, made).finish();
  }

  /** The declared types, the JDK's among them, behind which {@link #outbound} looks. */
  public static Set<ClassInfo> declaredOutbound(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Calls calls,
      Set<ClassInfo> made) {
    Crossings search = inEnclave(program, configuration, crossability, calls, made);
    search.finish();
    return Collections.unmodifiableSet(search.named);
  }

  private static Crossings inEnclave(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Calls calls,
      Set<ClassInfo> made) {
    Crossings search = new Crossings(program, configuration, crossability, made, made::contains);
    for (BoundaryMethod entryMethod : calls.entryMethods()) {
      search.declareParameters(entryMethod);
      List<Set<String>> declared = Declared.ofEntryMethod(program, entryMethod);
      declared.get(declared.size() - 1).forEach(search::declare);
    }
    calls.callbackMethods().forEach(called -> search.declareOperands(called, calls.used()));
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

  /** A callback's {@code equals} only gets objects of its own type. */
  private void declareOperands(BoundaryMethod called, UsedTypes used) {
    List<Set<String>> declared =
        called.isEquals() ? List.of() : Declared.ofCallbackMethod(program, called);
    for (int operand = 0; operand < declared.size(); operand++) {
      List<Type> narrower = used.of(called, operand);
      (narrower == null ? declared.get(operand) : Declared.ofErased(program, narrower))
          .forEach(this::declare);
    }
  }

  private void declareParameters(BoundaryMethod entryMethod) {
    if (entryMethod.isEquals()) {
      // It takes any object, but can only be true for those that it tests for.
      entryMethod.method().instructions(TypeInsnNode.class).stream()
          .filter(
              test ->
                  test.getOpcode() == Opcodes.INSTANCEOF || test.getOpcode() == Opcodes.CHECKCAST)
          .forEach(test -> declare(test.desc));
    } else if (!isBridgeToSibling(entryMethod)) {
      List<Set<String>> declared = Declared.ofEntryMethod(program, entryMethod);
      for (int i = 0; i < declared.size() - 1; i++) {
        ClassInfo kept =
            isOfHost ? configuration.boundary().callbacks().keptAt(entryMethod, i) : null;
        declared.get(i).stream()
            .filter(name -> kept == null || !name.equals(kept.name()))
            .forEach(this::declare);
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
      Stream.concat(
              Stream.of(declared).filter(possibleAsDeclared),
              possibleSubtypes.getOrDefault(declared, List.of()).stream())
          .filter(made -> !isOfHost || !configuration.boundary().callbacks().keeps(made, declared))
          .filter(
              made ->
                  !declared.isPlatform()
                      || (plain.include(made) && !crossability.isStayingFlow(made)))
          .forEach(this::admit);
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
            .filter(plain::follow)
            .forEach(field -> Declared.ofField(program, field).forEach(this::declare));
      }
    }
    if (type.isThrowable()) {
      declare("java/lang/Throwable");
    }
  }
}
