package dev.genet.internal.typecheck.flow;

import com.google.common.base.Suppliers;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Which objects can be where in the unpartitioned program, as Soot's Spark finds it. The program is
 * translated and solved at the first question that the types do not answer.
 */
public final class PointsTo {
  private final JdkTypes jdkTypes;
  private final Supplier<SolvedProgram> solved;
  private final Supplier<Set<Handle>> calledByHost;
  private final Set<ClassInfo> extended = new HashSet<>();

  private PointsTo(
      Program program,
      Configuration configuration,
      WholeProgram whole,
      List<BoundaryMethod> entryMethods) {
    jdkTypes = new JdkTypes(new Hierarchy(program), whole);
    solved =
        Suppliers.memoize(
            () ->
                new SolvedProgram(
                    new Translation(program, configuration, whole, jdkTypes, entryMethods)));
    calledByHost =
        Suppliers.memoize(
            () ->
                whole.onHost().stream()
                    .flatMap(method -> method.calls().stream())
                    .map(Site::targetOf)
                    .collect(Collectors.toSet()));
    Stream.concat(whole.instantiated().stream(), configuration.entryClasses().stream())
        .forEach(type -> type.lineage().stream().skip(1).forEach(extended::add));
  }

  public static PointsTo analyse(
      Program program,
      Configuration configuration,
      WholeProgram whole,
      List<BoundaryMethod> entryMethods) {
    return new PointsTo(program, configuration, whole, entryMethods);
  }

  /** Whether the analysis follows values of this type. For the others, the type says all. */
  public boolean follows(Type type) {
    return jdkTypes.isFollowed(type);
  }

  /** Whether reflection, deserialization or native code may be behind an unknown object. */
  public boolean reflects() {
    return translation().reflects;
  }

  /** Whether the program is too large for Spark to see all of it. */
  public boolean isPartial() {
    return translation().scope.isPartial();
  }

  /** An object that is wherever this constant is, and nowhere else. Not every constant has one. */
  public @Nullable Allocation markerOf(FieldInfo constant) {
    return follows(constant.type()) ? translation().markers.get(constant) : null;
  }

  public boolean hasEscaped(Allocation object) {
    return solved.get().hasEscaped(object);
  }

  public boolean hasEscaped(ClassInfo type) {
    return solved.get().hasEscaped(type);
  }

  /**
   * What the host passes to an entry method: the receiver, if there is one, and then each argument.
   * The set means nothing for a type that is not followed. Null if the host is never seen to call
   * it.
   */
  public @Nullable List<Set<Allocation>> operandsOf(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    ClassInfo entry = entryMethod.entry();
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    Handle call =
        new Handle(
            Opcodes.H_INVOKEVIRTUAL, entry.name(), method.name(), method.descriptor(), false);
    if (Arrays.stream(parameters).anyMatch(this::follows)
        || extended.contains(entry)
        || !calledByHost.get().contains(call)) {
      return solved.get().operandsOf(entryMethod);
    }
    // Only strings, numbers and the like are passed, to an object that can have but one class.
    List<Set<Allocation>> operands =
        new ArrayList<>(Collections.nCopies(parameters.length, Set.of()));
    if (!method.isStatic() && !method.isConstructor()) {
      operands.add(
          0, Set.of(new Allocation(-1, Allocation.Kind.EXACT, Type.getObjectType(entry.name()))));
    }
    return operands;
  }

  /** What the host's calls of a watched entry method return. Null if that is not known. */
  public @Nullable Set<Allocation> resultsOf(BoundaryMethod entryMethod) {
    List<Set<Allocation>> operands =
        entryMethod.method().isVirtual() ? solved.get().operandsOf(entryMethod) : null;
    return operands == null
        ? null
        : operands.get(0).stream()
            .flatMap(receiver -> returnedBy(receiver, entryMethod.method()).stream())
            .collect(Collectors.toSet());
  }

  /** For a shared static or a shared constant. */
  public Set<Allocation> inStatic(FieldInfo field) {
    return solved.get().inStatic(field);
  }

  public Set<Allocation> inField(Allocation holder, FieldInfo field) {
    return solved.get().in(holder, translation().symbols.fields().get(field));
  }

  /** What the calls of a watched method on an object return. */
  public Set<Allocation> returnedBy(Allocation receiver, MethodInfo called) {
    return passedTo(receiver, called, Probes.RESULT);
  }

  /** What the calls of a watched method on an object pass as one argument. */
  public Set<Allocation> passedTo(Allocation receiver, MethodInfo called, int argument) {
    return solved.get().in(receiver, translation().probes.fieldOf(called.signature(), argument));
  }

  /** Whether a watched instruction is seen to work on an object. */
  public boolean meets(Allocation object, AbstractInsnNode instruction) {
    return !solved.get().in(object, translation().probes.fieldOf(instruction)).isEmpty();
  }

  /** Null for an object that is none. */
  public @Nullable Lambda lambdaOf(Allocation object) {
    return translation().lambdas.sites.get(object.number());
  }

  /** Slot 0 has the elements or the keys, and slot 1 a map's values. */
  public Set<Allocation> inSlot(Allocation holder, int slot) {
    return solved.get().in(holder, translation().heap.contents.get(slot));
  }

  /** The collections, arrays and comparators that an object was made of, however indirectly. */
  public Set<Allocation> behind(Allocation object) {
    Set<Allocation> found = new HashSet<>();
    Deque<Allocation> pending = new ArrayDeque<>(List.of(object));
    while (!pending.isEmpty()) {
      solved.get().in(pending.remove(), translation().heap.sources).stream()
          .filter(found::add)
          .forEach(pending::add);
    }
    return found;
  }

  private Translation translation() {
    return solved.get().translation;
  }
}
