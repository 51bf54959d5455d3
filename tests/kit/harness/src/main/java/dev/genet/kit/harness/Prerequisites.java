package dev.genet.kit.harness;

import dev.genet.internal.jvm.trimmed.TrimmedJvm;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.config.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** Skips a test that needs more than a JDK, Maven and a C compiler, and says so by name. */
public final class Prerequisites {
  public static final boolean HAS_GRAMINE = isOnPath("gramine-direct");

  private Prerequisites() {}

  public static void requireGramine(String test) {
    require(HAS_GRAMINE, test, "Gramine 1.9 on the PATH");
  }

  /** Returns its home. */
  public static Path requireTrimmedJvm(String test) {
    JdkTarget target = JdkImage.targetOf(Path.of(System.getProperty("java.home")));
    require(TrimmedJvm.existsFor(target), test, "JDK 17 or 25");
    require(
        new TrimmedJvm(target, Jvm.Compiler.C2, false).isBuilt(), test, "one run of bin/genet jvm");
    return Path.of(Outcome.ofGenet(List.of("jvm")).succeeded().strip());
  }

  /** Returns its home. */
  public static Path requireJava(int release, String test) {
    String variable = "GENET_JAVA" + release + "_HOME";
    String home =
        Runtime.version().feature() == release
            ? System.getProperty("java.home")
            : System.getenv(variable);
    require(home != null, test, "a JDK " + release + " in " + variable);
    return Path.of(home);
  }

  public static void requireCommand(String command, String test) {
    require(isOnPath(command), test, command);
  }

  public static void require(boolean present, String test, String what) {
    if (!present) {
      System.err.println("SKIPPED " + test + ": it needs " + what + ".");
    }
    Assumptions.assumeTrue(present, what);
  }

  private static boolean isOnPath(String command) {
    return Outcome.of(List.of("sh", "-c", "command -v " + command)).status() == 0;
  }
}
