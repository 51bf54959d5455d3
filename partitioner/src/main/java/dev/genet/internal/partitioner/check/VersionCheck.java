package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** Refuses the classes that the enclave's JVM would not load. Those of the host may be newer. */
public final class VersionCheck {
  private VersionCheck() {}

  /** Names one class of each JAR or folder, since the others there are likely the same. */
  public static void run(JdkTarget target, Slice enclave, Diagnostics diagnostics) {
    Set<Container> named = new HashSet<>();
    enclave.classes().stream()
        .filter(type -> isPreview(type) || majorOf(type) > target.classFileVersion())
        .sorted(Comparator.comparing(ClassInfo::name))
        .filter(type -> named.add(type.container()))
        .forEach(
            type ->
                diagnostics.error(type.container().path() + ": " + type, explain(type, target)));
  }

  private static String explain(ClassInfo type, JdkTarget target) {
    String otherJdk =
        Stream.of(JdkTarget.values())
            .filter(later -> !isPreview(type) && later.classFileVersion() >= majorOf(type))
            .map(later -> ", or name a JDK " + later.release() + " with --jdk or a toolchain")
            .findFirst()
            .orElse("");
    return "is compiled for Java %d%s, and the enclave, which needs it, runs Java %d. Compile it with --release %<d%s. [GEN404]"
        .formatted(
            Program.releaseOf(majorOf(type)),
            isPreview(type) ? " with preview features" : "",
            target.release(),
            isPreview(type) ? " and without them" : otherJdk);
  }

  private static int majorOf(ClassInfo type) {
    return type.node().version & 0xffff;
  }

  private static boolean isPreview(ClassInfo type) {
    return (type.node().version & Opcodes.V_PREVIEW) == Opcodes.V_PREVIEW;
  }
}
