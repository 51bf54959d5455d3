package dev.genet.internal.maven;

import dev.genet.internal.model.classpath.JdkImage;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Component;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** A goal that needs the enclave's JDK. */
abstract class JdkMojo extends GenetMojo {
  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  @SuppressWarnings("deprecation")
  @Component
  private ToolchainManager toolchains;

  /** The enclave's JDK. By default the build's toolchain, the running JDK or any toolchain. */
  @Parameter(property = "genet.jdk")
  private @Nullable File jdk;

  Path jdkHome() {
    if (jdk != null) {
      return jdk.toPath();
    }
    Path running = Path.of(System.getProperty("java.home"));
    return Stream.concat(
            Stream.ofNullable(toolchains.getToolchainFromBuildContext("jdk", session)),
            JdkImage.isSuitable(running)
                ? Stream.empty()
                : toolchains.getToolchains(session, "jdk", Map.of()).stream())
        .flatMap(toolchain -> Stream.ofNullable(toolchain.findTool("java")))
        .map(java -> Path.of(java).resolveSibling("..").normalize())
        .filter(JdkImage::isSuitable)
        .findFirst()
        .orElse(running);
  }
}
