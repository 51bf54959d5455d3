package dev.genet.internal.gradle;

import dev.genet.internal.gradle.worker.Order;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** Builds the trimmed JVM, unless the user's cache has it. */
@UntrackedTask(because = "Genet keeps the JVM for all projects")
public abstract class JvmTask extends WorkerTask {
  @Internal
  public abstract Property<String> getCompiler();

  @Internal
  public abstract RegularFileProperty getSource();

  @TaskAction
  public void build() {
    submit(new Order.TrimmedJvm(getCompiler().get(), jdk(), fileIfAny(getSource())));
  }
}
