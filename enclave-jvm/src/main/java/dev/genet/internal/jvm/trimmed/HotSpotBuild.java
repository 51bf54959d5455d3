package dev.genet.internal.jvm.trimmed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** Runs OpenJDK's own build, for HotSpot alone. */
final class HotSpotBuild {
  private static final Pattern FILE_COUNT = Pattern.compile("libjvm\\.so from (\\d+) file");
  private static final int LOG_LINES_SHOWN = 20;

  /** Others, such as CXXFLAGS and MAKEFLAGS, would change the result. */
  private static final Set<String> VARIABLES = Set.of("PATH", "HOME", "TMPDIR");

  private final Path folder;
  private final Path tree;
  private final Path log;
  private final Consumer<String> progress;
  private int tenthsShown;

  HotSpotBuild(Path folder, Consumer<String> progress) {
    this.folder = folder;
    this.progress = progress;
    tree = folder.resolve("openjdk");
    log = folder.resolve("build.log");
  }

  /** Leaves the library in the folder, and beside it its symbols and line tables. */
  void run(Recipe recipe, Path tarball, Path bootJdk) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    Files.createDirectories(tree);
    step(
        "Unpacking OpenJDK",
        "tar",
        "-xJf",
        tarball.toAbsolutePath().toString(),
        "--strip-components=1",
        "--no-same-owner");
    for (Map.Entry<String, byte[]> file : recipe.files().entrySet()) {
      FileUtils.writeByteArrayToFile(tree.resolve(file.getKey()).toFile(), file.getValue());
      if (file.getKey().endsWith(".patch")) {
        step("Applying " + file.getKey(), "patch", "-p1", "--fuzz=0", "-i", file.getKey());
      }
    }
    List<String> configure =
        new ArrayList<>(
            List.of(
                "bash",
                "configure",
                "--with-conf-name=genet",
                "--with-boot-jdk=" + bootJdk.toAbsolutePath()));
    configure.addAll(recipe.configureOptions());
    step("Configuring", configure.toArray(String[]::new));
    step("Compiling HotSpot", "make", "hotspot");

    String built = "build/genet/support/modules_libs/java.base/server/libjvm.so";
    step("Saving its symbols", "objcopy", "--only-keep-debug", built, "../libjvm.debug");
    // The build's ID is a digest of those too, and they name this folder.
    step("Stripping it", "objcopy", "--strip-all", "-R", ".note.gnu.build-id", built, "stripped");
    Files.move(tree.resolve("stripped"), folder.resolve(TrimmedJvm.LIBRARY));
    FileUtils.deleteDirectory(tree.toFile());
  }

  private void step(String title, String... command) throws IOException {
    progress.accept(title);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(tree.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().keySet().retainAll(VARIABLES);
    Process process = builder.start();
    process.getOutputStream().close();
    Thread ender = new Thread(() -> end(process));
    Runtime.getRuntime().addShutdownHook(ender);
    try {
      while (!process.waitFor(5, TimeUnit.SECONDS)) {
        showCompiled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(title);
    } finally {
      end(process);
    }
    if (process.exitValue() != 0) {
      List<String> lines = Files.readAllLines(log, ISO_8859_1);
      throw new BadInputException(
          log,
          "%s failed. Mend what the log names, and run this again. It ends:\n%s [GEN431]"
              .formatted(
                  title,
                  String.join(
                      "\n",
                      lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()))));
    }
    Runtime.getRuntime().removeShutdownHook(ender);
  }

  private static void end(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroy();
    children.forEach(ProcessHandle::destroy);
  }

  private void showCompiled() throws IOException {
    Matcher total = FILE_COUNT.matcher(Files.readString(log, ISO_8859_1));
    String[] objects =
        tree.resolve("build/genet/hotspot/variant-server/libjvm/objs")
            .toFile()
            .list((parent, name) -> name.endsWith(".o"));
    if (objects != null && total.find()) {
      int tenths = objects.length * 10 / Integer.parseInt(total.group(1));
      if (tenths > tenthsShown) {
        tenthsShown = tenths;
        progress.accept("Compiled " + objects.length + " of " + total.group(1) + " files");
      }
    }
  }
}
