package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.partitioner.typeflow.TypeFlow;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * A call such as {@code compareAndSet} on a {@code VarHandle} links to a static namesake in the
 * handle's class.
 */
public final class VarHandles implements Plugin, TypeFlow.Listener {
  public static final String HANDLE = "java/lang/invoke/VarHandle";

  private static final String GUARDS = HANDLE + "Guards";

  private final Solver solver;
  private final Map<String, Reason> modes = new LinkedHashMap<>();
  private final Set<ClassInfo> classes = new LinkedHashSet<>();

  VarHandles(Solver solver) {
    this.solver = solver;
  }

  @Override
  public void onLive(MethodInfo method, List<AbstractInsnNode> instructions) {
    Instructions.callsIn(instructions)
        .filter(call -> call.owner.equals(HANDLE))
        .forEach(
            call -> {
              Reason reason = new Reason(Cause.CALLED, method);
              call(call.name, reason);
              keepGuards(call.desc, reason);
            });
  }

  /** The JDK has ready-made code for common descriptors, and generates what it does not find. */
  private void keepGuards(String descriptor, Reason reason) {
    String prefix =
        Arrays.stream(Type.getArgumentTypes(descriptor))
            .map(VarHandles::letterOf)
            .collect(Collectors.joining("", "guard_", "_"));
    Type result = Type.getReturnType(descriptor);
    Stream.of(letterOf(result), result.getDescriptor())
        .flatMap(letter -> solver.program.get(GUARDS).membersNamed(prefix + letter).stream())
        .forEach(guard -> solver.use(guard, reason));
  }

  private static String letterOf(Type type) {
    return switch (type.getSort()) {
      case Type.OBJECT, Type.ARRAY -> "L";
      case Type.BOOLEAN, Type.BYTE, Type.CHAR, Type.SHORT -> "I";
      default -> type.getDescriptor();
    };
  }

  @Override
  public void onInstantiated(ClassInfo type) {
    if (type.isSubtypeOf(HANDLE)) {
      type.lineage().stream()
          .filter(classes::add)
          .forEach(owner -> modes.keySet().forEach(mode -> link(owner, mode)));
    }
  }

  /** For a handle that becomes a method handle, whose mode no instruction shows. */
  void callAll(Reason reason) {
    solver.program.get(HANDLE).methods().stream()
        .filter(mode -> mode.has(Opcodes.ACC_NATIVE))
        .forEach(mode -> call(mode.name(), reason));
  }

  Set<String> modes() {
    return Collections.unmodifiableSet(modes.keySet());
  }

  void call(String mode, Reason reason) {
    if (modes.putIfAbsent(mode, reason) == null) {
      classes.forEach(owner -> link(owner, mode));
    }
  }

  private void link(ClassInfo owner, String mode) {
    owner.methods().stream()
        .filter(
            method ->
                method.name().equals(mode) && method.has(Opcodes.ACC_STATIC | Opcodes.ACC_NATIVE))
        .forEach(method -> solver.reach(method, Objects.requireNonNull(modes.get(mode))));
  }
}
