package dev.genet.internal.maven;

import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.partitioner.JvmRequest;
import java.io.File;
import java.nio.file.Path;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Builds the trimmed JVM, unless the user's cache has it. */
@Mojo(name = "jvm", defaultPhase = LifecyclePhase.INITIALIZE)
public final class JvmMojo extends JdkMojo {
  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  private MojoExecution execution;

  /** The one just-in-time compiler: c2, c1 or none. */
  @Parameter(property = "genet.compiler", defaultValue = "c2")
  private String compiler;

  /** OpenJDK's tarball from Debian. By default it is downloaded. */
  @Parameter(property = "genet.source")
  private @Nullable File source;

  /** The JVM serves all modules, so their parent may build it. */
  @Override
  boolean appliesToProject() {
    return true;
  }

  @Override
  void run() {
    Jvm.Compiler chosen = JvmRequest.compilerNamed(compiler);
    // Its phase comes before compiling, which must work anywhere. Partitioning will say what lacks.
    if (execution.getSource() == MojoExecution.Source.LIFECYCLE && !JvmRequest.canBeMetHere()) {
      getLog().info("Skipped: the trimmed JVM is for Linux on x86-64.");
      return;
    }
    Path home = new JvmRequest(chosen, false, jdkHome(), pathOf(source)).build(getLog()::info);
    getLog().info("The trimmed JVM is in " + home);
  }
}
