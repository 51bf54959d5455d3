package dev.genet.internal.tracker.jdk;

import org.jspecify.annotations.Nullable;

/** Stands for {@link Thread}, which the build gives these fields. */
public final class JdkThread {
  /** The labels that are on their way into or out of a call. */
  public long transit;

  public @Nullable Object request;

  private JdkThread() {}

  public static native JdkThread currentThread();
}
