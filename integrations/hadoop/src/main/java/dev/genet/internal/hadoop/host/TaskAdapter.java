package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.enclave.TaskDriver;
import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.host.Adapted;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/** What a mapper's and a reducer's proxy have in common. */
public abstract class TaskAdapter {
  private final Object proxy;
  private @Nullable Configuration settings;

  TaskAdapter(Object proxy) {
    this.proxy = proxy;
    Task.useContainersFolder();
  }

  /** The entry object gets the task's settings when it runs. */
  public void setConf(Configuration given) {
    settings = given;
  }

  public @Nullable Configuration getConf() {
    return settings;
  }

  final void runAs(Role role, TaskInputOutputContext<?, ?, ?, ?> context)
      throws IOException, InterruptedException {
    Task.run(Adapted.driver(proxy, TaskDriver::new), role, context);
  }
}
