package dev.genet.internal.base;

/** Stands for {@code jdk.internal.loader.ClassLoaders}. */
final class JdkLoaders {
  private JdkLoaders() {}

  static native ClassLoader platformClassLoader();

  static native ClassLoader appClassLoader();
}
