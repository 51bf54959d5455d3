package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.partitioner.check.Mutation;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Slot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** The accesses to each object, without those that the program cannot notice. */
final class Accesses {
  private static final Pattern UNMODIFIABLE =
      Pattern.compile("java/util/((List|Set|Map)\\.(of|copyOf)|Collections\\.(empty|singleton).*)");

  private final ProgramAnalysis analysis;
  private final Map<HeapObject, List<Access>> byObject = new LinkedHashMap<>();

  Accesses(ProgramAnalysis analysis) {
    this.analysis = analysis;
    for (Access access : analysis.heap.accesses()) {
      for (HeapObject object : access.target().objects()) {
        if (mayHave(object, access)) {
          byObject.computeIfAbsent(object, key -> new ArrayList<>()).add(access);
        }
      }
    }
  }

  Set<HeapObject> objects() {
    return byObject.keySet();
  }

  List<Access> to(HeapObject object) {
    return byObject.getOrDefault(object, List.of());
  }

  /** With what callees do to their copies of it, which is copied from it and back. */
  List<Access> toItAndItsArguments(HeapObject object) {
    List<Access> all = new ArrayList<>(to(object));
    analysis.copies.of(object).stream()
        .filter(copy -> copy.inbound)
        .forEach(copy -> all.addAll(to(copy)));
    return all;
  }

  /** Whether the access reads something that can have an effect. */
  static boolean observes(Access access) {
    return access.kind() == Access.Kind.READ && !Idioms.onlyFeedsUpdate(access.at().site());
  }

  /** Whether the access changes what the object means, and not only what it has cached. */
  boolean changes(Access access, HeapObject object) {
    MethodInsnNode call = access.call();
    if (!access.writes()
        || isUnmodifiable(Copy.originalOf(object))
        || Idioms.fillsCachedField(access.at().site())) {
      return false;
    } else if (call != null
        && call.owner.endsWith("Random")
        && object.type.getSort() != Type.ARRAY) {
      return Idioms.isSeeded(Copy.originalOf(object));
    }
    Activation entrance = entranceToLibrary(access.at().activation());
    return entrance == null || Mutation.looksLikeMutator(entrance.method);
  }

  /** The library's method that the application called, if this runs in a library. */
  @Nullable Activation entranceToLibrary(Activation activation) {
    return isOwn(activation)
        ? null
        : activation.enclosing(one -> one.caller == null || isOwn(one.caller.activation()));
  }

  /** Where the application's own code leads to an access. */
  Site placeOf(Access access) {
    Activation entrance = entranceToLibrary(access.at().activation());
    return entrance == null || entrance.caller == null
        ? access.at().site()
        : entrance.caller.site();
  }

  /** Whether nothing that was there before can be read afterwards. */
  static boolean replaces(Access access) {
    return access.kind() == Access.Kind.REPLACE && !Idioms.storesArithmetic(access.at().site());
  }

  static boolean isWithin(Access access, Activation activation) {
    return access.at().activation().enclosing(one -> one == activation) != null;
  }

  private boolean isOwn(Activation activation) {
    return analysis.configuration.isApplication(activation.method.owner());
  }

  /** A pointer may have objects that a cast or a type argument would have ruled out. */
  private boolean mayHave(HeapObject object, Access access) {
    if (access.key() instanceof FieldInfo field) {
      return field.isStatic() || analysis.mayBe(object, field.owner());
    }
    ClassInfo type = analysis.classOf(object.type);
    if (access.key() != Slot.CONTENTS || type == null || type.node().superName == null) {
      return true;
    }
    ClassInfo parent = type.platformSuperclass();
    return access.call() != null
        && object.lambda() == null
        && (type.isPlatform()
            || (object.exact
                && parent != null
                && parent.name().matches("java/(util/.*|lang/.*ThreadLocal)")));
  }

  private static boolean isUnmodifiable(HeapObject object) {
    return object.exact
        && object.birth != null
        && object.birth.instruction() instanceof MethodInsnNode factory
        && UNMODIFIABLE.matcher(factory.owner + '.' + factory.name).matches();
  }
}
