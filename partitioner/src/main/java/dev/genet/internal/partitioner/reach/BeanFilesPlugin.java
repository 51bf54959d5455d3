package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.integration.BeanFile;
import dev.genet.internal.model.plan.Cause;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Keeps the beans that a packed resource names, as an integration's {@code beans} rule says. */
final class BeanFilesPlugin implements Plugin {
  private record Use(BeanFile file, Reason packed) {}

  private final Solver solver;
  private final List<BeanFile> files;
  private final Set<Use> done = new HashSet<>();

  BeanFilesPlugin(Solver solver, List<BeanFile> files) {
    this.solver = solver;
    this.files = files;
  }

  @Override
  public void onQuiet() {
    for (BeanFile file : files) {
      for (Reason packed : solver.reasonsForResource(file.resource())) {
        if (done.add(new Use(file, packed))) {
          file.classesIn(contentsOf(file.resource()))
              .map(solver.program::find)
              .filter(Objects::nonNull)
              .forEach(type -> configure(type, new Reason(Cause.REFLECTION, packed.by())));
        }
      }
    }
  }

  private byte[] contentsOf(String resource) {
    return Objects.requireNonNull(solver.program.classPath().resources().get(resource))
        .get(0)
        .read(resource);
  }

  private void configure(ClassInfo type, Reason reason) {
    solver.keep(type, reason);
    type.supertypes().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.methods().stream())
        .filter(method -> method.has(Opcodes.ACC_PUBLIC))
        .filter(
            method ->
                !method.isConstructor()
                    || (method.owner() == type && method.descriptor().equals("()V")))
        .forEach(method -> solver.use(method, reason));
  }
}
