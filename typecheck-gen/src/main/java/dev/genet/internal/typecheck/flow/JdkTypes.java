package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Sorts the JDK's types by how the analysis models them. */
final class JdkTypes {
  /** No modelled type has more variables. An array's elements are in the first slot. */
  static final int SLOTS = 3;

  private static final Pattern WITH_SLOTS =
      Pattern.compile(
          "java/util/(function/|stream/)?(?!ServiceLoader)[^/]*"
              + "|java/lang/(Iterable|(Inheritable)?ThreadLocal)"
              + "|java/util/concurrent/(Callable|Future|CompletableFuture|CompletionStage"
              + "|atomic/AtomicReference|[^/]*(Map|Set|List|Queue|Deque|View))");

  private final Hierarchy hierarchy;
  private final Set<ClassInfo> extended = new HashSet<>();
  private final Set<ClassInfo> aboveOwn = new HashSet<>();
  private final Map<ClassInfo, Boolean> slotted = new HashMap<>();
  private final Map<Type, Boolean> leaves = new HashMap<>();

  JdkTypes(Hierarchy hierarchy, WholeProgram whole) {
    this.hierarchy = hierarchy;
    whole.instantiated().forEach(type -> extended.addAll(type.supertypes()));
    whole.named().stream()
        .filter(type -> !type.isPlatform())
        .forEach(type -> aboveOwn.addAll(type.supertypes()));
  }

  /** Whether it is a generic type whose variables are followed for each object. */
  boolean hasSlots(ClassInfo type) {
    return slotted.computeIfAbsent(
        type,
        key ->
            type.isPlatform()
                && WITH_SLOTS.matcher(type.name()).matches()
                && !hierarchy.declarationOf(type).variables().isEmpty());
  }

  boolean inheritsSlots(ClassInfo type) {
    return type.supertypes().stream().anyMatch(this::hasSlots);
  }

  /** A variable shares the slots of the supertypes' variables that it is passed to. */
  SortedSet<Integer> slotsOf(ClassInfo type, int variable) {
    Declaration declaration = hierarchy.declarationOf(type);
    Generic own = new Generic.Variable(List.copyOf(declaration.variables().keySet()).get(variable));
    SortedSet<Integer> slots = new TreeSet<>();
    for (Generic direct : declaration.types()) {
      ClassInfo parent = hierarchy.classOf(direct.erasure());
      if (parent != null && hasSlots(parent) && direct instanceof Generic.Named named) {
        IntStream.range(0, named.arguments().size())
            .filter(i -> named.arguments().get(i).equals(own))
            .forEach(i -> slots.addAll(slotsOf(parent, i)));
      }
    }
    return slots.isEmpty() ? new TreeSet<>(Set.of(Math.min(variable, SLOTS - 1))) : slots;
  }

  /** Whether values of a type need following: for a primitive or a leaf, the type says all. */
  boolean isFollowed(Type type) {
    return type.getSort() >= Type.ARRAY && !isLeaf(type);
  }

  /** Whether the type has one class, and holds nothing of the program's. */
  boolean isLeaf(Type type) {
    return leaves.computeIfAbsent(
        type,
        key -> {
          ClassInfo known = hierarchy.classOf(type);
          return known == null
              ? type.getSort() == Type.ARRAY && type.getDescriptor().length() == 2
              : known.isPlatform()
                  && (known.has(Opcodes.ACC_FINAL) || known.isEnum())
                  && !inheritsSlots(known);
        });
  }

  /** Whether only the JDK's own classes can stand behind a type, and it is no container. */
  boolean isClosed(Type type) {
    if (type.getSort() == Type.ARRAY) {
      return isLeaf(type) || isClosed(Hierarchy.componentOf(type));
    }
    ClassInfo known = hierarchy.classOf(type);
    return known != null
        && known.isPlatform()
        && !Hierarchy.isAboveArrays(type)
        && !isExtended(known)
        && !aboveOwn.contains(known)
        && !hasSlots(known);
  }

  /** Whether the program makes instances of its own classes that have this type. */
  boolean isExtended(ClassInfo type) {
    return extended.contains(type);
  }
}
