package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.enclave.TaskDriver;
import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.hadoop.wire.Stages;
import dev.genet.internal.hadoop.wire.TaskHead;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Runs one mapper, combiner or reducer in the enclave, on the data of its real context. */
final class Task {
  private static final String CACHE = "genet.cache";

  private Task() {}

  /** Under YARN the enclave is unpacked into the container's folder, which YARN deletes. */
  static void useContainersFolder() {
    if (System.getenv("CONTAINER_ID") != null && System.getProperty(CACHE) == null) {
      System.setProperty(CACHE, Paths.get("genet-cache").toAbsolutePath().toString());
    }
  }

  /** Never loads the entry class here, where Hadoop's own JARs may have the original. */
  static void runNamed(Role role, TaskInputOutputContext<?, ?, ?, ?> context)
      throws IOException, InterruptedException {
    useContainersFolder();
    KeyServiceSettings.apply(context.getConfiguration());
    TaskDriver driver;
    try {
      driver =
          new TaskDriver(
              Objects.requireNonNull(Stage.of(role).entryClassIn(context.getConfiguration())));
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable fromConstructor) {
      throw new IOException(fromConstructor);
    }
    run(driver, role, context);
  }

  static void run(TaskDriver driver, Role role, TaskInputOutputContext<?, ?, ?, ?> context)
      throws IOException, InterruptedException {
    TaskHead head =
        new TaskHead(
            role,
            stagesOf(context),
            ShieldedJob.writesSequenceFiles(context.getConfiguration()),
            context.getTaskAttemptID().toString(),
            String.valueOf(context.getStatus()),
            settingsOf(context.getConfiguration()));
    TaskInput input = new TaskInput(role, context);
    TaskCalls calls = new TaskCalls(input, new TaskOutput(context));
    Throwable thrown = null;
    try {
      driver.run(head, calls);
    } catch (Exception | Error e) {
      thrown = e;
    }
    // What the enclave threw after the host's failure is only a consequence.
    Throwable ofHost = calls.end();
    thrown = ofHost != null ? ofHost : thrown;
    if (thrown instanceof Error) {
      throw (Error) thrown;
    } else if (thrown != null) {
      input.explain(thrown);
      rethrow(thrown);
    }
  }

  private static void rethrow(Throwable thrown) throws IOException, InterruptedException {
    if (thrown instanceof InterruptedException) {
      throw (InterruptedException) thrown;
    } else if (thrown instanceof RuntimeException) {
      throw (RuntimeException) thrown;
    }
    throw thrown instanceof IOException ? (IOException) thrown : new IOException(thrown);
  }

  private static Stages stagesOf(TaskAttemptContext task) {
    Configuration job = task.getConfiguration();
    int partitions = task.getNumReduceTasks();
    return new Stages(
        Stage.MAP.entryClassIn(job),
        partitions > 0 ? Stage.COMBINE.entryClassIn(job) : null,
        partitions > 0 ? Stage.REDUCE.entryClassIn(job) : null,
        partitions,
        task.getTaskAttemptID().getTaskID().getId());
  }

  private static Map<String, String> settingsOf(Configuration all) {
    String sealed = all.getRaw(TaskHead.SEALED_SETTINGS);
    if (sealed != null && ShieldedJob.isRequired()) {
      return Collections.singletonMap(TaskHead.SEALED_SETTINGS, sealed);
    }
    Map<String, String> settings = new HashMap<>();
    for (Map.Entry<String, String> setting : all) {
      if (!Configuration.isDeprecated(setting.getKey())) {
        settings.put(setting.getKey(), expanded(all, setting));
      }
    }
    Substitutes.undoIn(settings, all);
    return settings;
  }

  /** The enclave has none of the properties that a value may refer to. */
  private static String expanded(Configuration all, Map.Entry<String, String> setting) {
    try {
      return all.get(setting.getKey(), setting.getValue());
    } catch (IllegalStateException endless) {
      // It fails again in the enclave, if the task reads it.
      return setting.getValue();
    }
  }
}
