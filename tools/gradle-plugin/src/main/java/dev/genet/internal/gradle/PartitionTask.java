package dev.genet.internal.gradle;

import dev.genet.internal.gradle.worker.Order;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Writes the output folder, and the copy of the archive that has the enclave inside. */
@CacheableTask
public abstract class PartitionTask extends WorkerTask {
  public PartitionTask() {
    // Genet's own cache then finds out whether anything has changed.
    getOutputs().upToDateWhen(task -> ((PartitionTask) task).declaresAllInputs());
    getOutputs()
        .cacheIf("all its inputs are declared", task -> ((PartitionTask) task).declaresAllInputs());
  }

  @InputFile
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract RegularFileProperty getConfig();

  @InputFile
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract RegularFileProperty getArchive();

  /** Not as a class path, which Gradle would normalize: the report has each file's digest. */
  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract ConfigurableFileCollection getClassPath();

  @Internal
  public abstract MapProperty<File, String> getCoordinates();

  /** The project's, if it has a group and a version. */
  @Input
  @Optional
  public abstract Property<String> getOwnCoordinates();

  /** Where Git is asked for the commit. A new commit with the same inputs is no reason to run. */
  @Internal
  public abstract DirectoryProperty getProjectFolder();

  /** The order of the class path, and its coordinates. */
  @Input
  public List<String> getLibraries() {
    Map<File, String> coordinates = getCoordinates().get();
    return getClassPath().getFiles().stream()
        .map(file -> file.getName() + " " + coordinates.get(file))
        .toList();
  }

  /** What {@link SurveyTask} wrote. */
  @Internal
  public abstract RegularFileProperty getSurvey();

  /** What that lists. */
  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract ConfigurableFileCollection getSurveyedFiles();

  /** Gradle tells toolchains apart only by their version, and the enclave has these very bytes. */
  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  public List<File> getJdkFiles() {
    return Stream.of("release", "bin", "conf", "legal", "lib")
        .map(name -> new File(jdk(), name))
        .toList();
  }

  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  public abstract RegularFileProperty getKeystore();

  @Input
  @Optional
  public abstract Property<String> getAlias();

  @Internal
  public abstract RegularFileProperty getPasswordFile();

  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  public abstract RegularFileProperty getSgxKey();

  @Input
  public abstract Property<Boolean> getNoCache();

  @OutputDirectory
  public abstract DirectoryProperty getOutput();

  @OutputFile
  public abstract RegularFileProperty getArchiveOutput();

  @TaskAction
  public void partition() {
    submit(
        new Order.Partition(
            file(getConfig()),
            file(getArchive()),
            List.copyOf(getClassPath().getFiles()),
            Map.copyOf(getCoordinates().get()),
            getOwnCoordinates().getOrNull(),
            file(getProjectFolder()),
            jdk(),
            fileIfAny(getKeystore()),
            getAlias().getOrNull(),
            fileIfAny(getPasswordFile()),
            fileIfAny(getSgxKey()),
            getNoCache().get(),
            file(getOutput()),
            file(getArchiveOutput())));
  }

  private boolean declaresAllInputs() {
    return !getNoCache().get()
        && !SurveyTask.namesInstalledParts(file(getSurvey()))
        && !namesMoreJars(file(getArchive()));
  }

  static boolean namesMoreJars(File archive) {
    try (JarFile jar = new JarFile(archive, false)) {
      Manifest manifest = jar.getManifest();
      return manifest != null
          && manifest.getMainAttributes().containsKey(Attributes.Name.CLASS_PATH);
    } catch (IOException toldByGenet) {
      return true;
    }
  }
}
