package dev.genet.internal.gradle;

import dev.genet.internal.gradle.worker.Order;
import java.io.File;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Writes a container image of the partitioned archive, with the dependencies that it needs. */
@DisableCachingByDefault(because = "an image is as quickly made as fetched")
public abstract class ImageTask extends WorkerTask {
  public ImageTask() {
    getOutputs().upToDateWhen(task -> ((ImageTask) task).declaresAllInputs());
  }

  @InputFile
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract RegularFileProperty getArchive();

  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract ConfigurableFileCollection getClassPath();

  /** The order of the class path. */
  @Input
  public List<String> getLibraries() {
    return getClassPath().getFiles().stream().map(File::getName).toList();
  }

  @Input
  @Optional
  public abstract Property<String> getBase();

  /** The base, if it is a file. */
  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  public List<File> getBaseFile() {
    File file = projectFolder().toPath().resolve(getBase().getOrElse("")).toFile();
    return file.isFile() ? List.of(file) : List.of();
  }

  @Input
  @Optional
  public abstract Property<String> getImageName();

  @Input
  @Optional
  public abstract Property<String> getMainClass();

  @Input
  @Optional
  public abstract Property<String> getDestination();

  @OutputFile
  public abstract RegularFileProperty getImageOutput();

  @Inject
  @SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements it.
  protected abstract ProjectLayout getLayout();

  @TaskAction
  public void write() {
    submit(
        new Order.Image(
            file(getArchive()),
            List.copyOf(getClassPath().getFiles()),
            getMainClass().getOrNull(),
            projectFolder(),
            getBase().getOrNull(),
            getImageName().getOrNull(),
            getDestination().getOrNull(),
            file(getImageOutput())));
  }

  /** A registry may move a tag. */
  private boolean declaresAllInputs() {
    return (!getBaseFile().isEmpty() || getBase().getOrElse("").contains("@sha256:"))
        && !PartitionTask.namesMoreJars(file(getArchive()));
  }

  private File projectFolder() {
    return getLayout().getProjectDirectory().getAsFile();
  }
}
