package dev.genet.internal.model.code;

import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Where the enclave's JVM finds each class.
 *
 * @param declarations if it is not null, only the shredded classes have their code
 */
record EnclaveClasses(
    JdkImage jdk,
    Container runtime,
    ClassesInMemory shredded,
    @Nullable PlatformClasses declarations) {
  @Nullable ClassInfo parse(String name, Program program) {
    String file = name + ".class";
    Container holder =
        runtime.files().contains(file) && !isOfHost(name)
            ? runtime
            : shredded.byName().containsKey(name) ? shredded : jdk.moduleOf(name);
    if (holder == null) {
      return null;
    }
    ClassNode node;
    if (declarations == null || holder == shredded) {
      node = Program.read(JdkInternals.link(name, holder.read(file)), ClassReader.EXPAND_FRAMES);
    } else if (holder == runtime) {
      node = Program.read(holder.read(file), ClassReader.SKIP_CODE);
    } else {
      node = Objects.requireNonNull(declarations.find(name)).node();
    }
    return new ClassInfo(program::find, node, holder);
  }

  private static boolean isOfHost(String runtimeClass) {
    return runtimeClass.startsWith("dev/genet/internal/host/")
        || runtimeClass.equals("dev/genet/Enclave");
  }
}
