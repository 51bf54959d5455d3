package dev.genet.internal.flow;

import org.jspecify.annotations.Nullable;

/** Stands for a flow of the other side. Whatever its port returns is untrusted. */
public interface FlowFacade {
  /** Null once it is more than the other side's flow, so that it cannot go back as that. */
  @Nullable Object port();

  /** Called once, with no lock held, before the application gets it. */
  default void start() {}
}
