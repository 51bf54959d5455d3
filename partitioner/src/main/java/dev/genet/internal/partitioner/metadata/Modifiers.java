package dev.genet.internal.partitioner.metadata;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;

/** The access flags and annotations that a ProGuard rule asks of a class or member. */
record Modifiers(int required, int forbidden, List<Wildcards> annotations) {
  private static final int VISIBILITY =
      Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED | Opcodes.ACC_PRIVATE;

  /**
   * The captures so far and then its own, or null if it does not match. Of several visibilities,
   * one is enough.
   */
  @Nullable List<String> match(Item item, List<String> captures) {
    int flags = item.access();
    if ((flags & forbidden) != 0
        || (required & ~VISIBILITY & ~flags) != 0
        || ((required & VISIBILITY) != 0 && (required & VISIBILITY & flags) == 0)) {
      return null;
    }
    List<String> all = captures;
    for (Wildcards wanted : annotations) {
      List<String> before = all;
      all =
          annotationsOf(item)
              .map(annotation -> wanted.match(Type.getType(annotation.desc).getClassName(), before))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      if (all == null) {
        return null;
      }
    }
    return all;
  }

  private static Stream<AnnotationNode> annotationsOf(Item item) {
    Stream<@Nullable List<AnnotationNode>> lists;
    if (item instanceof MethodInfo method) {
      lists = Stream.of(method.node().visibleAnnotations, method.node().invisibleAnnotations);
    } else if (item instanceof FieldInfo field) {
      lists = Stream.of(field.node().visibleAnnotations, field.node().invisibleAnnotations);
    } else {
      lists =
          Stream.of(
              item.owner().node().visibleAnnotations, item.owner().node().invisibleAnnotations);
    }
    return lists.filter(Objects::nonNull).flatMap(List::stream);
  }
}
