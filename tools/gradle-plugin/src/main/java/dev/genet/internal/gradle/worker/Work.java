package dev.genet.internal.gradle.worker;

import org.gradle.api.provider.Property;
import org.gradle.workers.WorkAction;
import org.gradle.workers.WorkParameters;

/** Where the worker process starts. */
public abstract class Work implements WorkAction<Work.Parameters> {
  public interface Parameters extends WorkParameters {
    Property<Order> getOrder();
  }

  @Override
  public void execute() {
    Jobs.run(getParameters().getOrder().get());
  }
}
