package dev.genet.internal.base;

import java.util.Set;

/** Stands for {@code jdk.internal.module.ModuleLoaderMap}. */
final class JdkLoaderMap {
  private JdkLoaderMap() {}

  static native Set<String> bootModules();

  static native Set<String> platformModules();
}
