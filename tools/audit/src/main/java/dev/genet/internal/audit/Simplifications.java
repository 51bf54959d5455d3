package dev.genet.internal.audit;

import java.util.List;

/**
 * The few methods that a build may replace by a call of a simpler one in Genet's runtime. This list
 * is the auditor's own: no other method may be replaced, and none by another than its own.
 */
final class Simplifications {
  private static final String SIMPLIFIED = "invokestatic dev.genet.internal.base.Simplified.";

  /** {@code owners} is a regular expression. {@code first} is 1 where the receiver is left out. */
  private record Allowed(
      String owners, String name, String descriptor, String simpler, int first) {}

  private static final List<Allowed> ALLOWED =
      List.of(
          new Allowed(
              "java\\.lang\\.String",
              "format",
              "(Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;",
              "format",
              0),
          new Allowed(
              "java\\.util\\.(concurrent\\.Concurrent)?HashMap",
              "comparableClassFor",
              "(Ljava/lang/Object;)Ljava/lang/Class;",
              "comparableClassFor",
              0),
          new Allowed(
              "sun\\.net\\.www\\.protocol\\.(https?|ftp)\\.Handler",
              "openConnection",
              "(Ljava/net/URL;Ljava/net/Proxy;)Ljava/net/URLConnection;",
              "connect",
              1),
          new Allowed(
              "jdk\\.internal\\.module\\.ModuleLoaderMap\\$Mapper",
              "apply",
              "(Ljava/lang/String;)Ljava/lang/ClassLoader;",
              "loaderOf",
              1),
          new Allowed(
              "dev\\.genet\\.internal\\.codec\\.\\w+", "table", "()Ljava/util/List;", "none", 0));

  private Simplifications() {}

  static boolean include(Member method, Listing code) {
    return ALLOWED.stream()
        .anyMatch(
            one ->
                method.name().equals(one.name())
                    && method.descriptor().equals(one.descriptor())
                    && method.owner().matches(one.owners())
                    && code.onlyForwardsTo(
                        SIMPLIFIED + one.simpler() + one.descriptor(), one.first()));
  }
}
