package dev.genet.internal.jvm;

import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.config.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/**
 * Has the enclave's own JVM parse its first classes ahead of time, so that it starts sooner. The
 * archive is the same in every build if the JVM loads classes in the same order, and archives no
 * objects, as under both collectors that Genet uses.
 */
final class ClassDataArchive {
  static final String FILE = "lib/server/classes.jsa";

  private ClassDataArchive() {}

  /** {@code made} and {@code homeFiles} are the rest of the runtime. */
  static byte[] dump(Map<String, byte[]> made, Set<String> homeFiles, JdkImage jdk, Jvm jvm)
      throws IOException {
    Path jdkHome = jdk.home();
    // Not in place: a letter beyond ASCII in the JVM's path changes the order of loading.
    Path home = Files.createTempDirectory("genet-archive");
    try {
      RuntimeImage.layOut(home, made, homeFiles, jdkHome, jvm);
      Files.createDirectory(home.resolve("bin"));
      // The launcher finds its JVM, and that its modules, beside itself.
      for (String file : jdk.target().launcherFiles()) {
        Files.copy(jdkHome.resolve(file), home.resolve(file), StandardCopyOption.REPLACE_EXISTING);
      }
      JdkTool.run(
          home.resolve("bin/java"),
          jdkHome,
          "start on the shredded classes",
          List.of(
              "-Xshare:dump",
              JvmOptions.collectorOf(jvm),
              "-Xmx128m",
              JvmOptions.MAIN_MODULE,
              JvmOptions.READ_DESCRIPTORS));
      return Files.readAllBytes(home.resolve(FILE));
    } finally {
      FileUtils.deleteDirectory(home.toFile());
    }
  }
}
