package dev.genet.internal.model.code;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;

/** The run-time annotations by which a container may find a class or member, as internal names. */
public final class RuntimeAnnotations {
  /** Compilers' annotations and statements of nullness ask nothing of anybody. */
  private static final Pattern INERT =
      Pattern.compile(
          "(java/lang|kotlin|scala)/.*|.*/(?i:Nullable|No[nt]Null|CheckForNull|Null(Un)?Marked|\\w*NonnullByDefault)");

  private RuntimeAnnotations() {}

  public static List<String> of(Item item) {
    return Stream.ofNullable(annotationsOf(item))
        .flatMap(List::stream)
        .map(annotation -> Type.getType(annotation.desc).getInternalName())
        .filter(name -> !INERT.matcher(name).matches())
        .toList();
  }

  public static boolean hasAny(Item item) {
    return !of(item).isEmpty();
  }

  private static @Nullable List<AnnotationNode> annotationsOf(Item item) {
    if (item instanceof MethodInfo method) {
      return method.node().visibleAnnotations;
    }
    return item instanceof FieldInfo field
        ? field.node().visibleAnnotations
        : item.owner().node().visibleAnnotations;
  }
}
