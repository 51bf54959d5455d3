package dev.genet.internal.gradle;

import dev.genet.internal.gradle.worker.Order;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputDirectory;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Checks the output folder's signature and every digest, and holds the enclave to a budget. */
@DisableCachingByDefault(because = "it also checks what the build cache supplied")
public abstract class VerifyTask extends WorkerTask {
  @InputDirectory
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract DirectoryProperty getFolder();

  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  public abstract RegularFileProperty getSigner();

  @Input
  public abstract Property<Boolean> getRelease();

  @Input
  @Optional
  public abstract Property<Integer> getMaxClasses();

  @Input
  @Optional
  public abstract Property<Integer> getMaxMethods();

  @InputDirectory
  @Optional
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract DirectoryProperty getBaseline();

  @Input
  public abstract Property<Boolean> getFailOnChange();

  @OutputFile
  public abstract RegularFileProperty getReport();

  @TaskAction
  public void verify() {
    submit(
        new Order.Verify(
            file(getFolder()),
            fileIfAny(getSigner()),
            getRelease().get(),
            getMaxClasses().getOrNull(),
            getMaxMethods().getOrNull(),
            fileIfAny(getBaseline()),
            getFailOnChange().get(),
            file(getReport())));
  }
}
