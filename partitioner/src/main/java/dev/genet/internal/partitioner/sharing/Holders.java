package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Pointer;
import dev.genet.internal.typecheck.heap.Side;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the writes that put an object where later code finds it, and those that take it away. */
final class Holders {
  private final ProgramAnalysis analysis;
  private final Accesses accesses;
  private final Set<HeapObject> lasting;
  private final Map<HeapObject, List<HeapObject>> parents = new HashMap<>();

  /** The writes to the fields that lead to one object. */
  record Writes(List<Access> holding, List<Access> releasing) {}

  Holders(ProgramAnalysis analysis, Accesses accesses) {
    this.analysis = analysis;
    this.accesses = accesses;
    lasting = analysis.lastingInEnclave();
    for (HeapObject holder : Heap.reachableFrom(accesses.objects())) {
      for (Pointer field : holder.fields().values()) {
        field
            .objects()
            .forEach(part -> parents.computeIfAbsent(part, key -> new ArrayList<>()).add(holder));
      }
    }
  }

  Writes of(HeapObject object) {
    Set<HeapObject> above = new LinkedHashSet<>(List.of(object));
    for (Queue<HeapObject> pending = new ArrayDeque<>(above); !pending.isEmpty(); ) {
      for (HeapObject parent : parents.getOrDefault(pending.remove(), List.of())) {
        if (parent.side == object.side
            && (parent.side == Side.HOST || lasting.contains(parent))
            && above.add(parent)) {
          pending.add(parent);
        }
      }
    }
    Writes writes = new Writes(new ArrayList<>(), new ArrayList<>());
    for (HeapObject holder : above) {
      for (Access access : accesses.to(holder)) {
        if (access.writes() && holdsAny(holder.fields().get(access.key()), above::contains)) {
          if (holdsAny(access.value(), above::contains)) {
            writes.holding().add(access);
          } else if (access.kind() != Access.Kind.CHANGE || putsAgain(access, holder, above)) {
            writes.releasing().add(access);
          }
        }
      }
    }
    return writes;
  }

  /** The reads that may take the object out of what holds it. */
  List<Access> loadsOf(HeapObject object) {
    return parents.getOrDefault(object, List.of()).stream()
        .flatMap(
            holder ->
                accesses.to(holder).stream()
                    .filter(use -> use.kind() == Access.Kind.READ)
                    .filter(use -> holdsAny(holder.fields().get(use.key()), object::equals)))
        .toList();
  }

  /** Whether a callback keeps this argument beside those of its earlier calls. */
  boolean collects(Copy copy) {
    return copy.inbound
        && copy.side == Side.HOST
        && parents.getOrDefault(copy, List.of()).stream()
            .flatMap(holder -> accesses.to(holder).stream())
            .anyMatch(
                use ->
                    use.call() != null
                        && use.call().name.matches("add.*|offer.*|push")
                        && (holdsAny(use.value(), copy::equals)
                            || use.at().equals(copy.call.start())));
  }

  Stream<Copy> copiesStoredBy(Access write, HeapObject source) {
    return analysis.copies.of(source).stream()
        .filter(copy -> holdsAny(write.value(), copy::equals));
  }

  /** Whether a newer copy takes the place of the old one in a map or a slot. */
  private boolean putsAgain(Access access, HeapObject holder, Set<HeapObject> above) {
    MethodInsnNode call = access.call();
    ClassInfo type = analysis.classOf(holder.type);
    boolean hasSlots =
        call == null
            || call.name.equals("set")
            || (type != null && type.isSubtypeOf("java/util/Map"))
            || call.name.equals("put");
    Set<HeapObject> originals = above.stream().map(Copy::originalOf).collect(Collectors.toSet());
    return hasSlots
        && (call == null || !call.name.endsWith("IfAbsent"))
        && holdsAny(access.value(), stored -> originals.contains(Copy.originalOf(stored)));
  }

  /** Such as {@code full = batch; batch = new ArrayList<>(); return full;}. */
  static boolean swapsOut(Access write) {
    Site store = write.at().site();
    if (!(store.instruction() instanceof FieldInsnNode field)) {
      return false;
    }
    List<FieldInsnNode> uses =
        store.method().fieldAccesses().stream().filter(use -> use.name.equals(field.name)).toList();
    return uses.size() > 1
        && uses.get(uses.size() - 1) == field
        && store.method().returnedValues().noneMatch(store.operand(0)::contains)
        && !store.method().descriptor().endsWith("V");
  }

  private static boolean holdsAny(@Nullable Pointer pointer, Predicate<HeapObject> test) {
    return pointer != null && pointer.objects().stream().anyMatch(test);
  }
}
