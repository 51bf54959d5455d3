package dev.genet.internal.taint;

import dev.genet.internal.tracker.weave.Rules;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Works out which labels one round of a loop would write, from those that there are before it. If
 * each equals the label that it replaces, then no round changes any.
 */
final class LoopLabels extends SourceInterpreter {
  /**
   * Their static methods on primitives give the result the labels of the arguments, and no more.
   */
  private static final Set<String> ARITHMETIC =
      Set.of(
          "java/lang/Math",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double");

  /** A label that can be read before the loop. */
  sealed interface Term {}

  /** What holds the same array throughout the loop. */
  sealed interface Place extends Term {}

  record OfVariable(int variable) implements Place {}

  /** A field of {@code this}. Its label is that of its shadow, and of its {@code source}. */
  record OfField(String owner, String name, String descriptor, int source) implements Place {}

  record OfElements(Place array) implements Term {}

  record Constant(int label) implements Term {}

  /** The loop replaces {@code target} by the union of {@code label}. */
  record Write(Term target, Set<Term> label) {}

  final Set<Write> writes = new LinkedHashSet<>();

  /**
   * For each instruction on an array, what the exception for a bad index would be labelled with.
   */
  final Map<AbstractInsnNode, Set<Term>> accesses = new LinkedHashMap<>();

  final Set<OfElements> arrays = new LinkedHashSet<>();

  private final ProgramRules rules;
  private final boolean hasThis;
  private final Set<Integer> assigned = new HashSet<>();
  private boolean isUnderstood = true;

  private static final class Value extends SourceValue {
    final Set<Term> label;
    final @Nullable Place place;

    Value(int size, Set<Term> label, @Nullable Place place) {
      super(size);
      this.label = label;
      this.place = place;
    }
  }

  private LoopLabels(ProgramRules rules, boolean hasThis) {
    super(Opcodes.ASM9);
    this.rules = rules;
    this.hasThis = hasThis;
  }

  /** Empty unless the loop only computes on variables, fields of {@code this} and fixed arrays. */
  static Optional<LoopLabels> of(
      MethodNode method, List<AbstractInsnNode> loop, ProgramRules rules) {
    LoopLabels labels =
        new LoopLabels(rules, (method.access & Opcodes.ACC_STATIC) == 0 && !assignsThis(method));
    Frame<SourceValue> frame = new Frame<>(method.maxLocals, method.maxStack);
    try {
      for (AbstractInsnNode node : loop) {
        if (!labels.isUnderstood
            || !labels.permits(node)
            || (node instanceof FrameNode merge && !merge.stack.isEmpty())) {
          return Optional.empty();
        } else if (node.getOpcode() > Opcodes.NOP && node.getOpcode() != Opcodes.IINC) {
          frame.execute(node, labels);
        }
        labels.isUnderstood &= !(node instanceof JumpInsnNode) || frame.getStackSize() == 0;
      }
    } catch (AnalyzerException e) {
      return Optional.empty();
    }
    boolean areArraysFixed =
        labels.arrays.stream()
            .noneMatch(
                one ->
                    one.array() instanceof OfVariable held
                        && labels.assigned.contains(held.variable()));
    return labels.isUnderstood && areArraysFixed && !labels.arrays.isEmpty()
        ? Optional.of(labels)
        : Optional.empty();
  }

  @Override
  public SourceValue newOperation(AbstractInsnNode node) {
    return new Value(super.newOperation(node).size, Set.of(), null);
  }

  @Override
  public SourceValue copyOperation(AbstractInsnNode node, SourceValue value) {
    if (!(node instanceof VarInsnNode access)) {
      return value;
    }
    OfVariable variable = new OfVariable(access.var);
    int opcode = access.getOpcode();
    if (opcode >= Opcodes.ISTORE) {
      assigned.add(access.var);
      writes.add(new Write(variable, union(List.of(value))));
      return value;
    }
    return new Value(
        opcode == Opcodes.LLOAD || opcode == Opcodes.DLOAD ? 2 : 1, Set.of(variable), variable);
  }

  @Override
  public SourceValue unaryOperation(AbstractInsnNode node, SourceValue value) {
    Set<Term> label = union(List.of(value));
    OfField field =
        node instanceof FieldInsnNode access
            ? fieldOf(access, value, rules.sourceOf(access))
            : null;
    if (field != null) {
      label.add(field);
    }
    return new Value(super.unaryOperation(node, value).size, label, field);
  }

  @Override
  public SourceValue binaryOperation(AbstractInsnNode node, SourceValue first, SourceValue second) {
    Set<Term> label = union(List.of(first, second));
    if (node instanceof FieldInsnNode access) {
      label.add(new Constant(rules.sourceOf(access)));
      writes.add(new Write(fieldOf(access, first, 0), label));
    } else if (node.getOpcode() >= Opcodes.IALOAD && node.getOpcode() <= Opcodes.SALOAD) {
      accesses.put(node, union(List.of(first, second)));
      label.add(elementsOf(first));
    }
    return new Value(super.binaryOperation(node, first, second).size, label, null);
  }

  @Override
  public SourceValue ternaryOperation(
      AbstractInsnNode node, SourceValue array, SourceValue index, SourceValue value) {
    Set<Term> label = union(List.of(array, index, value));
    accesses.put(node, label);
    writes.add(new Write(elementsOf(array), label));
    return value;
  }

  @Override
  public SourceValue naryOperation(AbstractInsnNode node, List<? extends SourceValue> values) {
    return new Value(super.naryOperation(node, values).size, union(values), null);
  }

  private static boolean assignsThis(MethodNode method) {
    return Arrays.stream(method.instructions.toArray())
        .anyMatch(
            node ->
                node instanceof VarInsnNode store
                    && store.var == 0
                    && store.getOpcode() >= Opcodes.ISTORE);
  }

  /** Nothing here may allocate, throw by itself, or let another thread's labels in. */
  private boolean permits(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof FieldInsnNode access) {
      return rules.kindOf(access) == Rules.Field.PLAIN
          && (opcode == Opcodes.GETFIELD
              || (opcode == Opcodes.PUTFIELD && access.desc.length() == 1));
    } else if (node instanceof MethodInsnNode call) {
      return opcode == Opcodes.INVOKESTATIC
          && ARITHMETIC.contains(call.owner)
          && call.desc.matches("\\([IJFD]+\\)[IJFDZ]")
          && !rules.isNamedByARule(call);
    } else if (node instanceof LdcInsnNode load) {
      return load.cst instanceof Number;
    }
    return opcode <= Opcodes.GOTO
        || opcode == Opcodes.ARRAYLENGTH
        || opcode == Opcodes.IFNULL
        || opcode == Opcodes.IFNONNULL;
  }

  private OfField fieldOf(FieldInsnNode access, SourceValue holder, int source) {
    isUnderstood &= hasThis && new OfVariable(0).equals(((Value) holder).place);
    return new OfField(access.owner, access.name, access.desc, source);
  }

  private Term elementsOf(SourceValue array) {
    Place place = ((Value) array).place;
    if (place == null) {
      isUnderstood = false;
      return new Constant(0);
    }
    OfElements elements = new OfElements(place);
    arrays.add(elements);
    return elements;
  }

  private static Set<Term> union(List<? extends SourceValue> values) {
    Set<Term> label = new LinkedHashSet<>();
    values.forEach(value -> label.addAll(((Value) value).label));
    return label;
  }
}
