package dev.genet.internal.gradle;

import dev.genet.internal.gradle.worker.Order;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/**
 * Finds the inputs that only Genet knows, so that a partition can declare them: the files that
 * genet.xml names, and the development key.
 */
@DisableCachingByDefault(because = "it lists paths of this machine")
public abstract class SurveyTask extends WorkerTask {
  public SurveyTask() {
    getOutputs()
        .upToDateWhen(
            task -> filesIn(file(((SurveyTask) task).getList())).stream().allMatch(File::exists));
  }

  /** As files, so that Genet's own message tells of a missing one. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract RegularFileProperty getConfig();

  @Input
  public abstract Property<Boolean> getNeedsDevelopmentKey();

  /** These choose the development key. */
  @Input
  public List<String> getHomes() {
    return Stream.of("XDG_CONFIG_HOME", "HOME")
        .map(name -> String.valueOf(System.getenv(name)))
        .toList();
  }

  @OutputFile
  public abstract RegularFileProperty getList();

  @TaskAction
  public void survey() {
    submit(new Order.Survey(file(getConfig()), getNeedsDevelopmentKey().get(), file(getList())));
  }

  static List<File> filesIn(File list) {
    return linesOf(list).stream()
        .filter(line -> !line.equals(Order.Survey.INSTALLED_PARTS))
        .map(File::new)
        .toList();
  }

  static boolean namesInstalledParts(File list) {
    return linesOf(list).contains(Order.Survey.INSTALLED_PARTS);
  }

  private static List<String> linesOf(File list) {
    try {
      return list.exists() ? Files.readAllLines(list.toPath()) : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
