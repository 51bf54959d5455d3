package dev.genet.internal.taint;

import dev.genet.internal.taint.LoopLabels.Constant;
import dev.genet.internal.taint.LoopLabels.OfElements;
import dev.genet.internal.taint.LoopLabels.OfField;
import dev.genet.internal.taint.LoopLabels.OfVariable;
import dev.genet.internal.taint.LoopLabels.Term;
import dev.genet.internal.taint.LoopLabels.Write;
import dev.genet.internal.tracker.FieldLabels;
import dev.genet.internal.tracker.Loops;
import dev.genet.internal.tracker.weave.ClassWeaver;
import dev.genet.internal.tracker.weave.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Gives an innermost loop a second copy that computes no labels. Each round of the woven loop first
 * tests whether any label could still change, and if not, the copy does the rest.
 */
final class SteadyLoop {
  /** In instructions. With this many, both copies and the weaving stay far below 64 KB. */
  private static final int LONGEST_METHOD = 2000;

  private static final String LOOPS = Type.getInternalName(Loops.class);

  /** In the order of the opcodes. */
  private static final List<Type> ELEMENTS =
      Stream.of("I", "J", "F", "D", "Ljava/lang/Object;", "I", "I", "I")
          .map(Type::getType)
          .toList();

  private final MethodNode method;

  /** The original nodes, from the label at which a round starts to the jump back. */
  private final List<AbstractInsnNode> nodes;

  private final FrameNode head;
  private final LoopLabels labels;
  private final InsnList code = new InsnList();

  /** Where the test keeps what it has read of arrays and fields. */
  private final Map<Term, Integer> held = new LinkedHashMap<>();

  private SteadyLoop(
      MethodNode method, List<AbstractInsnNode> nodes, FrameNode head, LoopLabels labels) {
    this.method = method;
    this.nodes = nodes;
    this.head = head;
    this.labels = labels;
  }

  /** Before the method is woven. */
  static List<SteadyLoop> in(MethodNode method, ProgramRules rules) {
    List<SteadyLoop> loops = new ArrayList<>();
    InsnList all = method.instructions;
    if (all.size() > LONGEST_METHOD) {
      return loops;
    }
    List<AbstractInsnNode> nodes = List.of(all.toArray());
    int lastEnd = -1;
    for (int end = 0; end < nodes.size(); end++) {
      if (nodes.get(end) instanceof JumpInsnNode back
          && back.getOpcode() == Opcodes.GOTO
          && all.indexOf(back.label) < end) {
        int start = all.indexOf(back.label);
        List<AbstractInsnNode> loop = nodes.subList(start, end + 1);
        FrameNode head = headOf(loop);
        if (start > lastEnd && head != null && hasOneSetOfHandlers(method, loop)) {
          LoopLabels.of(method, loop, rules)
              .filter(labels -> hasArraysAt(head, labels))
              .ifPresent(labels -> loops.add(new SteadyLoop(method, loop, head, labels)));
        }
        lastEnd = end;
      }
    }
    return loops;
  }

  /** Once the method is woven. */
  void add(Variables variables) {
    LabelNode woven = new LabelNode();
    addTest(variables);
    code.add(new JumpInsnNode(Opcodes.IFEQ, woven));
    addCopy(variables);
    code.add(woven);
    code.add(frameLike(head, 0));
    nodes.stream()
        .takeWhile(node -> node.getOpcode() < 0)
        .forEach(
            node -> {
              if (node instanceof LineNumberNode line) {
                code.add(new LineNumberNode(line.line, woven));
              }
            });
    method.instructions.insert(head, code);
  }

  private static @Nullable FrameNode headOf(List<AbstractInsnNode> loop) {
    for (int i = 0; loop.get(i).getOpcode() < 0; i++) {
      if (loop.get(i) instanceof FrameNode frame) {
        return frame.local.stream()
                .anyMatch(
                    type -> type instanceof LabelNode || Opcodes.UNINITIALIZED_THIS.equals(type))
            ? null
            : frame;
      }
    }
    return null;
  }

  /** Code that is only entered from elsewhere may use a variable that has no array at the start. */
  private static boolean hasArraysAt(FrameNode head, LoopLabels labels) {
    List<Object> slots =
        head.local.stream()
            .flatMap(
                type ->
                    Collections.nCopies(
                        Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1, type)
                        .stream())
            .toList();
    return labels.arrays.stream()
        .allMatch(
            one ->
                !(one.array() instanceof OfVariable held)
                    || (held.variable() < slots.size()
                        && slots.get(held.variable()) instanceof String));
  }

  /** The copy lies just after the loop's start, and has the handlers of that place. */
  private static boolean hasOneSetOfHandlers(MethodNode method, List<AbstractInsnNode> loop) {
    List<AbstractInsnNode> inside = loop.subList(1, loop.size());
    return method.tryCatchBlocks.stream()
        .noneMatch(
            range ->
                inside.contains(range.start)
                    || inside.contains(range.end)
                    || loop.contains(range.handler));
  }

  /** Leaves whether the loop is steady on the stack. */
  private void addTest(Variables variables) {
    Stream.of(
            labels.arrays.stream(),
            labels.writes.stream()
                .flatMap(write -> Stream.concat(Stream.of(write.target()), write.label().stream())),
            labels.accesses.values().stream().flatMap(Set::stream))
        .<Term>flatMap(terms -> terms)
        .filter(term -> term instanceof OfElements || term instanceof OfField)
        .distinct()
        .forEach(term -> hold(term, variables.firstUnused() + held.size()));
    addUnion(labels.arrays, variables);
    code.add(new IntInsnNode(Opcodes.BIPUSH, Loops.MIXED));
    code.add(new InsnNode(Opcodes.IAND));
    for (Write write : labels.writes) {
      boolean isRead =
          !(write.target() instanceof OfVariable own)
              || variables.shadowOf(own.variable()) != Variables.NONE;
      if (isRead) {
        addUnion(write.label(), variables);
        addUnion(Set.of(write.target()), variables);
        code.add(new InsnNode(Opcodes.IXOR));
        code.add(new InsnNode(Opcodes.IOR));
      }
    }
    call(LOOPS, "isSteady", "(I)Z");
  }

  private void hold(Term term, int variable) {
    if (term instanceof OfElements elements) {
      if (elements.array() instanceof OfField field) {
        addRead(field, field.name(), field.descriptor());
      } else {
        code.add(new VarInsnNode(Opcodes.ALOAD, ((OfVariable) elements.array()).variable()));
      }
      call(LOOPS, "labelOf", "(Ljava/lang/Object;)I");
    } else if (term instanceof OfField field) {
      addRead(field, field.name() + ClassWeaver.SHADOW, "B");
      if (field.source() != 0) {
        code.add(new IntInsnNode(Opcodes.BIPUSH, field.source()));
        call(Type.getInternalName(FieldLabels.class), "ofSecret", "(II)I");
      }
    }
    code.add(new VarInsnNode(Opcodes.ISTORE, variable));
    held.put(term, variable);
  }

  private void addCopy(Variables variables) {
    Map<LabelNode, LabelNode> copies = new HashMap<>();
    for (AbstractInsnNode node : nodes) {
      if (node instanceof LabelNode label) {
        copies.put(label, new LabelNode());
      } else if (node instanceof JumpInsnNode jump) {
        copies.putIfAbsent(jump.label, jump.label);
      }
    }
    for (AbstractInsnNode node : nodes) {
      Set<Term> blamed = labels.accesses.get(node);
      if (blamed != null) {
        addBlame(node.getOpcode(), blamed, variables);
      }
      code.add(
          node instanceof FrameNode frame ? frameLike(frame, held.size()) : node.clone(copies));
    }
  }

  private void addBlame(int opcode, Set<Term> label, Variables variables) {
    Type stored = opcode >= Opcodes.IASTORE ? ELEMENTS.get(opcode - Opcodes.IASTORE) : null;
    int scratch = variables.firstUnused() + held.size();
    if (stored != null) {
      code.add(new VarInsnNode(stored.getOpcode(Opcodes.ISTORE), scratch));
    }
    code.add(new InsnNode(Opcodes.DUP2));
    code.add(new InsnNode(Opcodes.SWAP));
    code.add(new InsnNode(Opcodes.ARRAYLENGTH));
    addUnion(label, variables);
    call(LOOPS, "blameIfOutside", "(III)V");
    if (stored != null) {
      code.add(new VarInsnNode(stored.getOpcode(Opcodes.ILOAD), scratch));
    }
  }

  private void addUnion(Set<? extends Term> terms, Variables variables) {
    code.add(new InsnNode(Opcodes.ICONST_0));
    for (Term term : terms) {
      if (term instanceof Constant constant) {
        code.add(new IntInsnNode(Opcodes.BIPUSH, constant.label()));
      } else {
        int variable =
            term instanceof OfVariable own
                ? variables.shadowOf(own.variable())
                : Objects.requireNonNull(held.get(term));
        code.add(new VarInsnNode(Opcodes.ILOAD, variable));
      }
      code.add(new InsnNode(Opcodes.IOR));
    }
  }

  private void addRead(OfField field, String name, String descriptor) {
    code.add(new VarInsnNode(Opcodes.ALOAD, 0));
    code.add(new FieldInsnNode(Opcodes.GETFIELD, field.owner(), name, descriptor));
  }

  private void call(String owner, String name, String descriptor) {
    code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false));
  }

  private static FrameNode frameLike(FrameNode woven, int moreLabels) {
    Object[] locals =
        Stream.concat(
                woven.local.stream(), Collections.nCopies(moreLabels, Opcodes.INTEGER).stream())
            .toArray();
    return new FrameNode(Opcodes.F_NEW, locals.length, locals, 0, new Object[0]);
  }
}
