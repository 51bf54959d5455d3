package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.RuntimeAnnotations;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Tells which annotations one side looks for, by the constants in its classes. All their methods
 * count, because a container makes its own parts by reflection.
 */
final class AnnotationReaders {
  private final Program program;
  private final Slice side;
  private @Nullable Set<String> constants;

  AnnotationReaders(Program program, Slice side) {
    this.program = program;
    this.side = side;
  }

  boolean looksFor(String annotation) {
    return looksFor(annotation, new HashSet<>());
  }

  /** An annotation may stand for one that it carries itself. */
  private boolean looksFor(String annotation, Set<String> visited) {
    if (constants().contains(annotation)) {
      return true;
    }
    ClassInfo type = program.find(annotation);
    return type != null
        && visited.add(annotation)
        && RuntimeAnnotations.of(type).stream().anyMatch(carried -> looksFor(carried, visited));
  }

  private Set<String> constants() {
    if (constants == null) {
      constants =
          side.classes().stream()
              .flatMap(type -> type.methods().stream())
              .flatMap(method -> method.instructions(LdcInsnNode.class).stream())
              .map(
                  load ->
                      load.cst instanceof Type type
                          ? type.getInternalName()
                          : load.cst.toString().replace('.', '/'))
              .collect(Collectors.toSet());
    }
    return constants;
  }
}
