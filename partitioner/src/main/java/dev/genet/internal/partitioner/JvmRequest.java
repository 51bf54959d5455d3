package dev.genet.internal.partitioner;

import dev.genet.internal.jvm.trimmed.TrimmedJvm;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.config.Jvm;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A front end's request for the trimmed JVM.
 *
 * @param source OpenJDK's tarball, or null to download it
 */
public record JvmRequest(Jvm.Compiler compiler, boolean debug, Path jdk, @Nullable Path source) {
  public static Jvm.Compiler compilerNamed(String name) {
    return Jvm.Compiler.named(name)
        .orElseThrow(
            () -> new BadInputException(name, "is no compiler. Use c2, c1 or none. [GEN431]"));
  }

  public static boolean canBeMetHere() {
    return TrimmedJvm.canBeBuiltHere();
  }

  /** Returns its home. */
  public Path build(Consumer<String> progress) {
    return new TrimmedJvm(JdkImage.targetOf(jdk), compiler, debug).build(jdk, source, progress);
  }
}
