package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.ConstantPropagation;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The results that are the same in every enclave: those that a statement fixes, and what follows
 * from them.
 */
final class FixedValues implements ConstantPropagation.Premises {
  /** Longer methods hardly ever return one value. */
  private static final int LONGEST_FOLLOWED = 40;

  private final Program program;
  private final Map<Item, Optional<Object>> values = new HashMap<>();
  private final Set<ClassInfo> initializersRead = new HashSet<>();

  FixedValues(Program program) {
    this.program = program;
  }

  /** A null value says that the member's code misleads, since the JVM has the last word. */
  void fix(Item member, @Nullable Object value) {
    values.put(member, Optional.ofNullable(value));
  }

  @Override
  public @Nullable Object resultOf(AbstractInsnNode instruction) {
    Item member = null;
    if (instruction instanceof FieldInsnNode read && isTestable(read.desc)) {
      member = program.fieldOf(read);
      if (member != null && member.isStatic() && initializersRead.add(member.owner())) {
        readInitializer(member.owner());
      }
    } else if (instruction instanceof MethodInsnNode call && isTestable(call.desc)) {
      MethodInfo method = program.methodOf(call);
      member = method;
      // A value that feeds on itself may be anything.
      if (method != null && values.putIfAbsent(method, Optional.empty()) == null) {
        fix(method, returnedBy(method));
      }
    }
    return member == null ? null : values.getOrDefault(member, Optional.empty()).orElse(null);
  }

  private static boolean isTestable(String descriptor) {
    return descriptor.endsWith("Z") || descriptor.endsWith(";");
  }

  private @Nullable Object returnedBy(MethodInfo method) {
    int size = method.node().instructions.size();
    boolean followed =
        method.descriptor().endsWith("Z")
            && method.has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
            && size > 0
            && size <= LONGEST_FOLLOWED
            && Stream.ofNullable(method.node().visibleAnnotations)
                .flatMap(List::stream)
                .noneMatch(note -> note.desc.equals(program.jdk().target().intrinsicAnnotation()));
    return followed
        ? new ConstantPropagation(method, this)
            .operandOfAll(exit -> exit.getOpcode() == Opcodes.IRETURN)
        : null;
  }

  private void readInitializer(ClassInfo owner) {
    MethodInfo initializer = owner.initializer();
    // One constant may follow from another.
    if (initializer != null && fixConstants(initializer)) {
      fixConstants(initializer);
    }
  }

  /** Returns whether it found any. */
  private boolean fixConstants(MethodInfo initializer) {
    ConstantPropagation flow = new ConstantPropagation(initializer, this);
    boolean found = false;
    for (FieldInfo field : initializer.owner().fields()) {
      Object value =
          field.isStatic() && field.has(Opcodes.ACC_FINAL) && isTestable(field.node().desc)
              ? flow.operandOfAll(
                  store ->
                      store instanceof FieldInsnNode access
                          && access.getOpcode() == Opcodes.PUTSTATIC
                          && access.name.equals(field.name()))
              : null;
      if (value != null) {
        values.putIfAbsent(field, Optional.of(value));
        found = true;
      }
    }
    return found;
  }
}
