package dev.genet.internal.base;

/** Stands for {@code jdk.internal.access.SharedSecrets}. */
final class JdkSecrets {
  private JdkSecrets() {}

  static native JdkLangAccess getJavaLangAccess();
}
