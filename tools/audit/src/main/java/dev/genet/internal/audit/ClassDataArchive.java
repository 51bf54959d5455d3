package dev.genet.internal.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Only a JVM can read a class-data archive, so it is checked by making it again. */
final class ClassDataArchive {
  static final String FILE = "runtime/lib/server/classes.jsa";

  private ClassDataArchive() {}

  /**
   * Takes the programs from the auditor's JDK, and from the folder only the modules and the list of
   * classes.
   */
  static boolean isDerived(Enclave enclave, Path jdk) throws IOException {
    Path home = Files.createTempDirectory("genet-verify");
    try {
      List<String> programs = new ArrayList<>(List.of("bin/java", "lib/libjli.so", "lib/jvm.cfg"));
      enclave.verdict.runtime().keySet().stream()
          .filter(name -> name.matches("runtime/lib/(server/)?\\w+\\.so"))
          .forEach(name -> programs.add(name.substring("runtime/".length())));
      for (String file : programs.stream().distinct().toList()) {
        Files.createDirectories(home.resolve(file).getParent());
        Files.copy(jdk.resolve(file), home.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
      }
      for (String file : List.of("lib/modules", "lib/classlist")) {
        Files.copy(enclave.folder.resolve("runtime").resolve(file), home.resolve(file));
      }
      ProcessBuilder dump =
          new ProcessBuilder(
                  home.resolve("bin/java").toString(),
                  "-Xshare:dump",
                  enclave.origin.hasTrimmedJvm() ? "-XX:+UseThreeGenGC" : "-XX:+UseSerialGC",
                  "-Xmx128m",
                  "-Djdk.module.main=dev.genet",
                  "-Djdk.system.module.finder.disableFastPath=true")
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD);
      dump.environment().clear();
      dump.environment().put("LC_ALL", "C.UTF-8");
      return dump.start().onExit().join().exitValue() == 0
          && Files.mismatch(home.resolve("lib/server/classes.jsa"), enclave.folder.resolve(FILE))
              < 0;
    } finally {
      FileUtils.deleteDirectory(home.toFile());
    }
  }
}
