package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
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
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** How a class, and the classes nested with it, write its fields. */
final class FieldWrites {
  private static final Set<String> FILLING =
      Set.of("fill", "sort", "setAll", "read", "nextBytes", "wrap");

  private final MethodSummaries summaries;
  private final ClassInfo type;

  /** All that can use its private fields, and its superclasses' methods. */
  final List<MethodInfo> methods;

  private final boolean isContainer;
  private final Map<FieldInfo, List<Site>> stores = new HashMap<>();
  private final Map<FieldInfo, Set<MethodInfo>> arrayUsers = new HashMap<>();

  FieldWrites(MethodSummaries summaries, ClassInfo type) {
    this.summaries = summaries;
    this.type = type;
    isContainer = ClassTraits.isContainer(type);
    methods =
        type.lineage().stream()
            .filter(owner -> !owner.isPlatform())
            .flatMap(this::withNested)
            .distinct()
            .flatMap(owner -> owner.methods().stream())
            .toList();
    for (MethodInfo method : methods) {
      for (FieldInsnNode access : method.fieldAccesses()) {
        boolean writes = access.getOpcode() == Opcodes.PUTFIELD;
        boolean readsArray = access.getOpcode() == Opcodes.GETFIELD && access.desc.startsWith("[");
        FieldInfo field = writes || readsArray ? summaries.program.fieldOf(access) : null;
        if (field != null && writes) {
          stores.computeIfAbsent(field, key -> new ArrayList<>()).add(new Site(method, access));
        } else if (field != null) {
          arrayUsers.computeIfAbsent(field, key -> new LinkedHashSet<>()).add(method);
        }
      }
    }
  }

  List<Site> storesOf(FieldInfo field) {
    return stores.getOrDefault(field, List.of());
  }

  /** Whether nothing changes the field, or the elements of its array, once the object is made. */
  boolean isFixed(FieldInfo field) {
    boolean fixed =
        field.has(Opcodes.ACC_FINAL)
            || (field.has(Opcodes.ACC_PRIVATE) && laterStoresOf(field).isEmpty());
    if (!fixed || field.type().getSort() != Type.ARRAY) {
      return fixed;
    }
    boolean hidden =
        field.has(Opcodes.ACC_PRIVATE)
            || (isContainer && !field.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED));
    return hidden
        && arrayUsers.getOrDefault(field, Set.of()).stream()
            .noneMatch(method -> !method.isConstructor() && exposes(method, field));
  }

  /**
   * Whether getters alone fill the field, each with a view of the object, when they find it empty.
   */
  boolean isView(FieldInfo field) {
    ClassInfo held = summaries.program.classOf(field.type());
    long signs =
        Stream.of(
                field.has(Opcodes.ACC_TRANSIENT),
                isContainer,
                held != null && ClassTraits.isContainer(held))
            .filter(sign -> sign)
            .count();
    List<Site> filling = storesOf(field).stream().filter(store -> !storesConstant(store)).toList();
    return held != null
        && signs >= 2
        && !filling.isEmpty()
        && filling.stream()
            .map(Site::method)
            .allMatch(
                getter ->
                    getter.descriptor().startsWith("()L")
                        && testsForNull(getter, field)
                        && isMadeOfThis(summaries.of(type, getter).storedIn(field)));
  }

  /** Whether all that changes the field adds to it, or with {@code orDown} also subtracts. */
  boolean counts(FieldInfo field, boolean orDown) {
    List<Site> changes = laterStoresOf(field);
    return !changes.isEmpty()
        && changes.stream()
            .allMatch(
                store ->
                    store.operand(0).stream()
                        .allMatch(value -> isStep(store.at(value), field, orDown)));
  }

  /** What its constructors set a number to. */
  int initialValueOf(FieldInfo field) {
    return storesOf(field).stream()
        .filter(store -> store.method().isConstructor())
        .flatMap(store -> store.operand(0).stream())
        .map(FieldWrites::numberOf)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(0);
  }

  static boolean storesConstant(Site store) {
    return store.operand(0).stream()
        .allMatch(
            value -> value.getOpcode() >= Opcodes.ACONST_NULL && value.getOpcode() <= Opcodes.LDC);
  }

  private static @Nullable Integer numberOf(AbstractInsnNode value) {
    if (value.getOpcode() >= Opcodes.ICONST_M1 && value.getOpcode() <= Opcodes.ICONST_5) {
      return value.getOpcode() - Opcodes.ICONST_0;
    } else if (value instanceof IntInsnNode push && value.getOpcode() != Opcodes.NEWARRAY) {
      return push.operand;
    }
    return value instanceof LdcInsnNode load && load.cst instanceof Integer number ? number : null;
  }

  /** A view of no elements may be a shared one. */
  private static boolean isMadeOfThis(Set<ValueSource> sources) {
    return sources.contains(ValueSource.THIS)
        || (!sources.isEmpty()
            && MethodSummary.fieldsAmong(sources).anyMatch(FieldInfo::isStatic)
            && sources.stream().noneMatch(ValueSource.Made.class::isInstance));
  }

  private boolean isStep(Site value, FieldInfo field, boolean orDown) {
    int opcode = value.instruction().getOpcode();
    boolean adds = opcode == Opcodes.IADD || opcode == Opcodes.LADD;
    return (adds || (orDown && opcode == Opcodes.ISUB))
        && reads(value.operand(1), field)
        && value.operand(0).stream()
            .allMatch(
                step ->
                    step.getOpcode() == Opcodes.ICONST_1 || step.getOpcode() == Opcodes.LCONST_1);
  }

  private List<Site> laterStoresOf(FieldInfo field) {
    return storesOf(field).stream()
        .filter(
            store ->
                !store.method().isConstructor() || !type.lineage().contains(store.method().owner()))
        .toList();
  }

  private boolean testsForNull(MethodInfo method, FieldInfo field) {
    return method.instructions(JumpInsnNode.class).stream()
        .filter(jump -> jump.getOpcode() == Opcodes.IFNULL || jump.getOpcode() == Opcodes.IFNONNULL)
        .anyMatch(jump -> reads(method.origins().of(jump, 0), field));
  }

  private boolean exposes(MethodInfo method, FieldInfo array) {

    for (AbstractInsnNode use : method.node().instructions) {
      int position = positionOfWritten(method, use);
      if (position >= 0 && reads(method.origins().of(use, position), array)) {
        return true;
      }
    }
    return false;
  }

  /** Where on the stack an instruction has an array that it may change or hand out, or -1. */
  private int positionOfWritten(MethodInfo method, AbstractInsnNode use) {
    if (use.getOpcode() >= Opcodes.IASTORE && use.getOpcode() <= Opcodes.SASTORE) {
      return 2;
    } else if (use instanceof MethodInsnNode call) {
      return call.name.equals("arraycopy")
          ? 2
          : FILLING.contains(call.name) ? Type.getArgumentCount(call.desc) - 1 : -1;
    }
    boolean open = isContainer ? method.has(Opcodes.ACC_PUBLIC) : !method.has(Opcodes.ACC_PRIVATE);
    return use.getOpcode() == Opcodes.ARETURN && open ? 0 : -1;
  }

  private boolean reads(List<AbstractInsnNode> origins, FieldInfo field) {
    return origins.stream()
        .anyMatch(
            origin ->
                origin instanceof FieldInsnNode access
                    && access.name.equals(field.name())
                    && summaries.program.fieldOf(access) == field);
  }

  private Stream<ClassInfo> withNested(ClassInfo owner) {
    Stream<String> nested =
        owner.node().innerClasses.stream()
            .map(inner -> inner.name)
            .filter(
                name -> name.startsWith(owner.name() + '$') || owner.name().startsWith(name + '$'));
    return Stream.concat(
        Stream.of(owner),
        Stream.concat(nested, Stream.ofNullable(owner.node().nestHostClass))
            .map(summaries.program::find)
            .filter(Objects::nonNull));
  }
}
