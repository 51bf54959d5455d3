package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Pointer;
import dev.genet.internal.typecheck.heap.Side;
import dev.genet.internal.typecheck.heap.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Finds where the program relies on an object's identity across the boundary: in locks, and in
 * {@code ==}.
 */
final class IdentityCheck {
  static final Type STRING = Type.getType(String.class);

  private final ProgramAnalysis analysis;
  private final Accesses accesses;
  private final Remedies remedies;
  private final Diagnostics diagnostics;

  IdentityCheck(
      ProgramAnalysis analysis, Accesses accesses, Remedies remedies, Diagnostics diagnostics) {
    this.analysis = analysis;
    this.accesses = accesses;
    this.remedies = remedies;
    this.diagnostics = diagnostics;
  }

  /** The literals that the application compares by {@code ==}, also through a static field. */
  static Set<String> comparedLiterals(
      Program program, Configuration configuration, Partition partition) {
    Set<String> literals = new HashSet<>();
    Stream.of(partition.host(), partition.enclave())
        .flatMap(side -> side.sites(JumpInsnNode.class, configuration::isApplication))
        .filter(
            jump ->
                jump.instruction().getOpcode() == Opcodes.IF_ACMPEQ
                    || jump.instruction().getOpcode() == Opcodes.IF_ACMPNE)
        .flatMap(jump -> Stream.concat(jump.operand(0).stream(), jump.operand(1).stream()))
        .forEach(
            operand -> {
              FieldInfo field =
                  operand.getOpcode() == Opcodes.GETSTATIC
                      ? program.fieldOf((FieldInsnNode) operand)
                      : null;
              if (operand instanceof LdcInsnNode load && load.cst instanceof String text) {
                literals.add(text);
              } else if (field != null && field.type().equals(STRING)) {
                Stream.ofNullable(field.owner().initializer())
                    .flatMap(
                        initializer ->
                            Instructions.textsIn(initializer.instructions(AbstractInsnNode.class)))
                    .forEach(literals::add);
              }
            });
    return literals;
  }

  void run() {
    for (ProgramAnalysis.Comparison comparison : analysis.comparisons) {
      if (!comparison.byEquals()) {
        checkComparison(comparison.at(), comparison.left(), comparison.right());
        checkComparison(comparison.at(), comparison.right(), comparison.left());
      }
    }
    Map<Object, List<Access>> locks = new LinkedHashMap<>();
    Map<Object, FieldInfo> fields = new HashMap<>();
    for (HeapObject object : accesses.objects()) {
      List<Access> uses =
          accesses.to(object).stream().filter(use -> use.key() == Slot.MONITOR).toList();
      FieldInfo field =
          uses.isEmpty() || isEntryObject(object) ? null : analysis.staticHolding(object);
      if (!uses.isEmpty()
          && (field != null
              || isEntryObject(object)
              || object.type.equals(Type.getType(Class.class)))) {
        Object lock = field != null ? field : object;
        locks.computeIfAbsent(lock, key -> new ArrayList<>()).addAll(uses);
        if (field != null) {
          fields.put(lock, field);
        }
      }
    }
    locks.forEach((lock, uses) -> checkLock(fields.get(lock), uses));
  }

  private void checkComparison(Point at, Pointer arrived, Pointer own) {
    for (HeapObject object : arrived.objects()) {
      if (object instanceof Copy copy) {
        for (HeapObject other : own.objects()) {
          if (!(other instanceof Copy)) {
            checkComparison(at, copy, other);
          }
        }
      }
    }
  }

  private void checkComparison(Point at, Copy copy, HeapObject own) {
    HeapObject original = Copy.originalOf(copy);
    String text = literalOf(own);
    if (text != null) {
      BoundaryMethod entryMethod = analysis.entryMethodOf(copy.call);
      if (text.equals(literalOf(original))
          && entryMethod != null
          && !remedies.isSeparate(entryMethod)) {
        diagnostics.error(
            at.site(),
            "compares the constant \""
                + text
                + "\" by == with a string that crosses in "
                + entryMethod
                + ", which arrives as an equal copy. No stub can stand in for a string, so change the source: compare with equals. If they are meant to differ, add "
                + Remedies.separate(Remedies.nameOf(entryMethod))
                + ". [GEN219]");
      }
      return;
    }
    FieldInfo field = analysis.staticHolding(own);
    if (field != null
        && field.equals(analysis.staticHolding(original))
        && !remedies.hasRule(field)
        && analysis.partition.copying().constants().stream()
            .noneMatch(constant -> constant.field().equals(field))) {
      diagnostics.error(
          at.site(),
          "compares the static field "
              + field
              + " by == with a copy of it that has crossed, and each side has an object of its own there. "
              + remedies.forStatic(field)
              + " [GEN219]");
    }
  }

  private static @Nullable String literalOf(HeapObject object) {
    return object.birth != null
            && object.exact
            && object.type.equals(STRING)
            && object.birth.instruction() instanceof LdcInsnNode load
            && load.cst instanceof String text
        ? text
        : null;
  }

  private boolean isEntryObject(HeapObject object) {
    ClassInfo type = analysis.programClassOf(object);
    return type != null && analysis.configuration.isEntryOrSubclass(type);
  }

  /** A lock that a side takes only around its own code guards only its own state. */
  private void checkLock(@Nullable FieldInfo field, List<Access> uses) {
    if (field != null && remedies.isSeparate(field)) {
      return;
    }
    for (Access onHost : uses) {
      if (onHost.at().activation().side != Side.HOST
          || accesses.entranceToLibrary(onHost.at().activation()) != null) {
        continue;
      }
      List<Access> partners =
          uses.stream()
              .filter(
                  inside -> inside.at().activation().side == Side.ENCLAVE && meet(onHost, inside))
              .toList();
      SortedSet<String> rules = new TreeSet<>();
      for (Access inside : partners) {
        BoundaryMethod entryMethod = analysis.entryMethodOf(inside.at().activation());
        if (entryMethod != null && !remedies.isSeparate(entryMethod)) {
          rules.add(
              Remedies.separate(field != null ? field.toString() : Remedies.nameOf(entryMethod)));
        }
      }
      if (!rules.isEmpty()
          && (onHost.kind() != Access.Kind.LOCK || isHeldDuringEntryCall(onHost, uses))) {
        diagnostics.error(
            onHost.at().site(),
            (onHost.kind() == Access.Kind.LOCK
                    ? "the host holds a lock while it calls the enclave, which takes that lock in "
                    : "the host waits for or notifies an object, and the enclave does the opposite in ")
                + accesses.placeOf(partners.get(0))
                + ". Each side has a lock of its own, and no stub can stand in for one. Change the source: move this block into a method of an entry class. If each side is meant to lock for itself, add "
                + String.join(" and ", rules)
                + ". [GEN220]");
        return;
      }
    }
  }

  private static boolean meet(Access onHost, Access inside) {
    return switch (onHost.kind()) {
      case LOCK -> inside.kind() == Access.Kind.LOCK;
      case WAIT -> inside.kind() == Access.Kind.NOTIFY;
      case NOTIFY -> inside.kind() == Access.Kind.WAIT;
      default -> false;
    };
  }

  private boolean isHeldDuringEntryCall(Access lock, List<Access> uses) {
    Activation holder = lock.at().activation();
    int start = lock.at().index();
    int end =
        start == 0 && holder.method.has(Opcodes.ACC_SYNCHRONIZED)
            ? Integer.MAX_VALUE
            : endOfBlock(
                start, uses.stream().filter(use -> use.at().activation() == holder).toList());
    for (Activation call : analysis.activations) {
      if (call.side == Side.ENCLAVE
          && call.caller != null
          && call.caller.activation().side == Side.HOST
          && !call.method.isInitializer()) {
        Activation below =
            call.enclosing(
                one -> one.spawned || (one.caller != null && one.caller.activation() == holder));
        Point at = below == null || below.spawned ? null : below.caller;
        if (at != null && at.index() >= start && at.index() < end) {
          return true;
        }
      }
    }
    return false;
  }

  /** A block has an unlock for each way out, and the last comes before the next block's lock. */
  private static int endOfBlock(int start, List<Access> inSameMethod) {
    int next =
        inSameMethod.stream()
            .filter(use -> use.kind() == Access.Kind.LOCK)
            .mapToInt(use -> use.at().index())
            .filter(index -> index > start)
            .min()
            .orElse(Integer.MAX_VALUE);
    return inSameMethod.stream()
        .filter(use -> use.kind() == Access.Kind.UNLOCK)
        .mapToInt(use -> use.at().index())
        .filter(index -> index > start && index < next)
        .max()
        .orElse(next);
  }
}
