package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Program;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Follows the {@link ValueSource}s of one method's values to a fixed point, in no order of
 * execution.
 */
final class MethodSummarizer {
  private static final Pattern SAME_EVERYWHERE =
      Pattern.compile(
          "\\[?[ZBCSIJFD]|Ljava/lang/(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double);");
  private static final Set<String> PICKING =
      Set.of("get", "set", "getOrDefault", "computeIfAbsent");
  private static final Set<String> COMPARING =
      Set.of("equals", "deepEquals", "contains", "indexOf");

  private final MethodSummaries summaries;
  private final Program program;
  private final ClassInfo self;
  private final MethodInfo method;
  private final int depth;
  private final MethodSummary summary = new MethodSummary();
  private final Map<AbstractInsnNode, Set<ValueSource>> values = new HashMap<>();
  private boolean grew;

  MethodSummarizer(MethodSummaries summaries, ClassInfo self, MethodInfo method, int depth) {
    this.summaries = summaries;
    program = summaries.program;
    this.self = self;
    this.method = method;
    this.depth = depth;
  }

  MethodSummary run() {
    boolean loops =
        method.instructions(JumpInsnNode.class).stream()
            .anyMatch(jump -> indexOf(jump.label) < indexOf(jump));
    do {
      grew = false;
      for (AbstractInsnNode instruction : method.node().instructions) {
        if (instruction.getOpcode() >= 0 && method.origins().canRun(instruction)) {
          step(instruction);
        }
      }
    } while (grew && loops);
    return summary;
  }

  private int indexOf(AbstractInsnNode instruction) {
    return method.node().instructions.indexOf(instruction);
  }

  private void step(AbstractInsnNode at) {
    int opcode = at.getOpcode();
    DynamicCall dynamic = DynamicCall.at(at);
    if (at instanceof MethodInsnNode call) {
      call(call);
    } else if (dynamic != null) {
      add(at, dynamic.isHashCode() ? hashOf(at, 0, false) : operands(at, dynamic.operandCount()));
    } else if (at instanceof FieldInsnNode access) {
      access(access);
    } else if (at instanceof LdcInsnNode load && load.cst instanceof Type) {
      add(at, Set.of(new ValueSource.SomeClass()));
    } else if (opcode == Opcodes.NEW) {
      Stream.ofNullable(program.find(((TypeInsnNode) at).desc))
          .filter(type -> !type.isPlatform())
          .forEach(type -> add(at, Set.of(new ValueSource.Made(type))));
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      index(operand(at, 1), operand(at, 0));
      add(at, operand(at, 1));
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      index(operand(at, 2), operand(at, 1));
      addToNew(at, 2, hashable(at, 0));
    } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.I2S && opcode != Opcodes.IINC) {
      boolean unary = opcode > Opcodes.IINC || (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG);
      add(at, operands(at, unary ? 1 : 2));
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
      summary.returns.addAll(operand(at, 0));
    } else if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
      Set<ValueSource> both = operands(at, 2);
      if (both.stream().anyMatch(ValueSource.Parameter.class::isInstance)) {
        summary.compares.addAll(both);
      }
    } else if (opcode == Opcodes.IF_ICMPEQ || opcode == Opcodes.IF_ICMPNE) {
      if (MethodSummary.fieldsAmong(operands(at, 2))
          .anyMatch(field -> speaksOfHash(field.name()))) {
        index(Set.of(), operands(at, 2));
      }
    }
  }

  private void access(FieldInsnNode access) {
    FieldInfo field = program.fieldOf(access);
    if (field == null) {
      return;
    } else if (access.getOpcode() == Opcodes.GETFIELD || access.getOpcode() == Opcodes.GETSTATIC) {
      add(access, Set.of(new ValueSource.Read(field)));
    } else if (!field.isStatic()) {
      MethodSummary.add(summary.stores, field, operand(access, 0));
    }
  }

  private void call(MethodInsnNode call) {
    boolean hasReceiver = call.getOpcode() != Opcodes.INVOKESTATIC;
    int count = Type.getArgumentCount(call.desc) + (hasReceiver ? 1 : 0);
    boolean onThis =
        count > 0
            && !method.isStatic()
            && operand(call, count - 1).equals(Set.of(ValueSource.THIS));
    if (call.name.equals(MethodInfo.CONSTRUCTOR)) {
      Set<ValueSource> arguments = operands(call, count - 1);
      arguments.removeIf(
          source -> !call.owner.startsWith("java/") && !source.equals(ValueSource.THIS));
      addToNew(call, count - 1, arguments);
    } else if (hasReceiver && !onThis && call.name.equals("hashCode") && count == 1) {
      add(call, hashOf(call, 0, false));
      return;
    }
    MethodInfo target = program.methodOf(call);
    ClassInfo named = program.find(call.owner);
    boolean own =
        named != null && self.supertypes().contains(named) && (onThis || !named.isPlatform());
    if (target != null && own && target.isVirtual() && call.getOpcode() != Opcodes.INVOKESPECIAL) {
      target = self.select(target.signature(), false).stream().findFirst().orElse(target);
    }
    MethodSummary callee =
        target == null
            ? null
            : summaries.of(own || takesSelf(target) ? self : target.owner(), target, depth - 1);
    if (callee == null || named == null) {
      unseenCall(call, count, target);
    } else {
      apply(callee, call, count, own || !hasReceiver || !ClassTraits.mendsItself(named));
    }
  }

  /** Scala compiles a trait's methods to static ones, which take the object first. */
  private boolean takesSelf(MethodInfo target) {
    Type[] parameters = Type.getArgumentTypes(target.descriptor());
    ClassInfo first =
        target.isStatic() && parameters.length > 0 && parameters[0].getSort() == Type.OBJECT
            ? program.find(parameters[0].getInternalName())
            : null;
    return first != null && !first.isPlatform() && self.supertypes().contains(first);
  }

  private void apply(MethodSummary callee, MethodInsnNode call, int count, boolean withSlots) {
    add(call, bound(callee.returns, call, count));
    callee.stores.forEach(
        (field, of) -> MethodSummary.add(summary.stores, field, bound(of, call, count)));
    if (withSlots) {
      index(Set.of(), bound(callee.indexes, call, count));
      summary.compares.addAll(bound(callee.compares, call, count));
      callee.slots.forEach(
          (field, of) -> MethodSummary.add(summary.slots, field, bound(of, call, count)));
    }
  }

  /** The callee's sources, in this method's terms. */
  private Set<ValueSource> bound(Set<ValueSource> sources, MethodInsnNode call, int count) {
    Set<ValueSource> bound = new LinkedHashSet<>();
    for (ValueSource source : sources) {
      if (source instanceof ValueSource.Parameter parameter) {
        bound.addAll(operand(call, count - 1 - parameter.index()));
      } else if (source instanceof ValueSource.Hash hash
          && hash.of() instanceof ValueSource.Parameter of) {
        bound.addAll(hashOf(call, count - 1 - of.index(), hash.byIdentity()));
      } else {
        bound.add(source);
      }
    }
    return bound;
  }

  /** Its result is taken to be made of its operands, and its name says the rest. */
  private void unseenCall(MethodInsnNode call, int count, @Nullable MethodInfo target) {
    Type result = Type.getReturnType(call.desc);
    boolean number = result.getSort() < Type.ARRAY || call.owner.equals("java/lang/Integer");
    Set<ValueSource> operands = operands(call, count);
    if (result.getSort() == Type.INT && speaksOfHash(call.name) && count > 0) {
      boolean byIdentity =
          call.name.equals("identityHashCode")
              || (target != null && target.owner().name().equals("java/lang/Object"));
      operands.removeIf(source -> !(source instanceof ValueSource.Hash));
      for (int i = Math.max(1, Type.getArgumentCount(call.desc)) - 1; i >= 0; i--) {
        operands.addAll(hashOf(call, i, byIdentity));
      }
    } else if (call.name.equals("getClass")) {
      operands = Set.of(new ValueSource.SomeClass());
    } else if (PICKING.contains(call.name) && count >= 2) {
      index(operand(call, count - 1), operand(call, count - 2));
      operands = operand(call, count - 1);
    } else if (COMPARING.contains(call.name)) {
      summary.compares.addAll(operands);
    } else if (!number) {
      operands.removeIf(ValueSource.Hash.class::isInstance);
    }
    add(call, operands);
  }

  static boolean speaksOfHash(String name) {
    return name.contains("hash") || name.contains("Hash");
  }

  private void index(Set<ValueSource> slots, Set<ValueSource> index) {
    Set<ValueSource> telling = new LinkedHashSet<>(index);
    telling.removeIf(
        source -> !(source instanceof ValueSource.Hash || source instanceof ValueSource.Parameter));
    summary.indexes.addAll(telling);
    MethodSummary.fieldsAmong(slots)
        .forEach(field -> MethodSummary.add(summary.slots, field, telling));
  }

  private Set<ValueSource> hashOf(AbstractInsnNode user, int position, boolean byIdentity) {
    Set<ValueSource> hashes = new LinkedHashSet<>();
    for (ValueSource source : byIdentity ? operand(user, position) : hashable(user, position)) {
      hashes.add(
          source instanceof ValueSource.Hash ? source : new ValueSource.Hash(source, byIdentity));
    }
    return hashes;
  }

  /**
   * An operand's sources, but for those that a string or number is made of, which hashes alike
   * everywhere.
   */
  private Set<ValueSource> hashable(AbstractInsnNode user, int position) {
    Set<ValueSource> sources = new LinkedHashSet<>();
    for (AbstractInsnNode origin : method.origins().of(user, position)) {
      boolean same = SAME_EVERYWHERE.matcher(descriptorOf(origin)).matches();
      valueOf(origin).stream()
          .filter(source -> !same || source instanceof ValueSource.Hash)
          .forEach(sources::add);
    }
    return sources;
  }

  private String descriptorOf(AbstractInsnNode origin) {
    if (origin instanceof FieldInsnNode field) {
      return field.desc;
    } else if (origin instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc).getDescriptor();
    } else if (origin instanceof Origins.Parameter parameter) {
      int index = parameter.index - (method.isStatic() ? 0 : 1);
      return index < 0 ? "" : Type.getArgumentTypes(method.descriptor())[index].getDescriptor();
    }
    int opcode = origin.getOpcode();
    return opcode >= Opcodes.IADD && opcode <= Opcodes.I2S ? "I" : "";
  }

  private void addToNew(AbstractInsnNode user, int position, Set<ValueSource> parts) {
    for (AbstractInsnNode origin : method.origins().of(user, position)) {
      if (origin.getOpcode() == Opcodes.NEW || origin.getOpcode() == Opcodes.ANEWARRAY) {
        add(origin, parts);
      }
    }
  }

  private Set<ValueSource> operands(AbstractInsnNode user, int count) {
    Set<ValueSource> sources = new LinkedHashSet<>();
    for (int position = 0; position < count; position++) {
      method.origins().of(user, position).forEach(origin -> sources.addAll(valueOf(origin)));
    }
    return sources;
  }

  private Set<ValueSource> operand(AbstractInsnNode user, int position) {
    Set<ValueSource> sources = new LinkedHashSet<>();
    method.origins().of(user, position).forEach(origin -> sources.addAll(valueOf(origin)));
    return sources;
  }

  private Set<ValueSource> valueOf(AbstractInsnNode origin) {
    return origin instanceof Origins.Parameter parameter
        ? Set.of(new ValueSource.Parameter(parameter.index))
        : values.getOrDefault(origin, Set.of());
  }

  private void add(AbstractInsnNode at, Set<ValueSource> sources) {
    if (!sources.isEmpty()) {
      grew |= values.computeIfAbsent(at, key -> new LinkedHashSet<>()).addAll(sources);
    }
  }
}
