package dev.genet.internal.partitioner.metadata;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.partitioner.reach.Guesses;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the rules of one JAR or folder are applied to. A rule without a condition is written for the
 * whole of a library, of which an enclave may run little. So it adds a class or a resource only
 * where something could ask for one.
 *
 * @param kept the class path's classes that the enclave has so far
 * @param nearby the classes of that JAR and of the application
 * @param loadsClasses whether its code, or the application's, may load a class that no constant
 *     names
 * @param loadsResources the same for resources
 */
record Scope(
    Guesses keeper,
    List<ClassInfo> kept,
    Supplier<List<ClassInfo>> nearby,
    boolean loadsClasses,
    boolean loadsResources) {
  boolean has(ClassInfo type) {
    return type.isPlatform()
        ? keeper.solver.platformClasses().contains(type)
        : keeper.solver.kept().contains(type);
  }

  @Nullable ClassInfo classIfKept(String name) {
    ClassInfo type = keeper.findAny(name);
    return type != null && has(type) ? type : null;
  }
}
