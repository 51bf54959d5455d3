package dev.genet.internal.gradle;

import com.sun.management.OperatingSystemMXBean;
import dev.genet.internal.gradle.worker.Order;
import dev.genet.internal.gradle.worker.Work;
import java.io.File;
import java.lang.management.ManagementFactory;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileSystemLocationProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Nested;
import org.gradle.jvm.toolchain.JavaLauncher;
import org.gradle.process.JavaForkOptions;
import org.gradle.work.DisableCachingByDefault;
import org.gradle.workers.WorkerExecutor;
import org.jspecify.annotations.Nullable;

/** A task that runs Genet in a worker process. All tasks of a build ask for the same one. */
@DisableCachingByDefault(because = "each task decides")
public abstract class WorkerTask extends DefaultTask {
  /** Genet and its libraries. */
  @Classpath
  public abstract ConfigurableFileCollection getTool();

  /** The enclave's JDK, on which the worker runs too. */
  @Nested
  public abstract Property<JavaLauncher> getLauncher();

  @Inject
  @SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements it.
  protected abstract WorkerExecutor getWorkers();

  void submit(Order order) {
    getWorkers()
        .processIsolation(
            worker -> {
              worker.getClasspath().from(getTool());
              configure(worker.getForkOptions());
            })
        .submit(Work.class, parameters -> parameters.getOrder().set(order));
  }

  /** As for the genet command. */
  private void configure(JavaForkOptions jvm) {
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    jvm.setExecutable(getLauncher().get().getExecutablePath().getAsFile());
    jvm.setMaxHeapSize((memory >> 21) + "m");
    jvm.jvmArgs("-XX:+UseSerialGC", "-XX:MetaspaceSize=128m");
    // Gradle would pass on neither the places of keys and caches, nor a password.
    jvm.environment(System.getenv());
    jvm.environment("LC_ALL", "C.UTF-8");
  }

  File jdk() {
    return getLauncher().get().getMetadata().getInstallationPath().getAsFile();
  }

  static File file(FileSystemLocationProperty<?> property) {
    return property.getAsFile().get();
  }

  static @Nullable File fileIfAny(FileSystemLocationProperty<?> property) {
    return property.getAsFile().getOrNull();
  }
}
