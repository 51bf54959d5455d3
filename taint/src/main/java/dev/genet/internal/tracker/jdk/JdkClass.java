package dev.genet.internal.tracker.jdk;

import org.jspecify.annotations.Nullable;

/** Stands for {@link Class}, which the build gives these fields. */
public final class JdkClass {
  public int @Nullable [] instanceShadows;
  public int @Nullable [] staticShadows;
  public volatile @Nullable Object shape;

  private JdkClass() {}
}
