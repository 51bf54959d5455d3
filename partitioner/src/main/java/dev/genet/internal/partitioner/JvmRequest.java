package dev.genet.internal.partitioner;

import dev.genet.internal.jvm.trimmed.TrimmedJvm;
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
  public static boolean canBeMetHere() {
    return TrimmedJvm.canBeBuiltHere();
  }

  /** Returns its home. */
  public Path build(Consumer<String> progress) {
    return new TrimmedJvm(compiler, debug).build(jdk, source, progress);
  }
}
