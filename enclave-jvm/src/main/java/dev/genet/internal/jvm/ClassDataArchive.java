package dev.genet.internal.jvm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Has the enclave's own JVM parse its first classes ahead of time, so that it starts sooner. */
final class ClassDataArchive {
  /** The launcher finds its JVM, and that its modules, beside itself. */
  private static final List<String> BORROWED = List.of("bin/java", "lib/libjli.so", "lib/jvm.cfg");

  private ClassDataArchive() {}

  /** Under the serial collector it holds no objects, and so is the same in every build. */
  static void dump(Path runtime, Path jdkHome) throws IOException {
    for (String file : BORROWED) {
      FileUtils.copyFile(jdkHome.resolve(file).toFile(), runtime.resolve(file).toFile());
    }
    Path java = runtime.resolve(BORROWED.get(0)).toAbsolutePath();
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    JdkTool.run(
        java,
        "start on the shredded classes",
        List.of(
            "-Xshare:dump",
            "-XX:+UseSerialGC",
            "-Xmx128m",
            RuntimeImage.MAIN_MODULE,
            RuntimeImage.READ_DESCRIPTORS));
    for (String file : BORROWED) {
      Files.delete(runtime.resolve(file));
    }
    Files.delete(java.getParent());
    // The JVM makes it read-only.
    Files.setPosixFilePermissions(
        runtime.resolve("lib/server/classes.jsa"),
        Files.getPosixFilePermissions(runtime.resolve("lib/modules")));
  }
}
