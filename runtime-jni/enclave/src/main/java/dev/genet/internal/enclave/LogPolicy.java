package dev.genet.internal.enclave;

import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.LogRules;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies the build's {@link LogRules}: who may log how finely, and which texts may leave. */
final class LogPolicy {
  /** What stands between a logger and the code that logs, besides the facades. */
  private static final String[] PASSERS = {
    "dev.genet.internal.", "java.util.logging.", "java.lang.System$Logger", "sun.util.logging.",
    "jdk.internal.logger.", "java.lang.reflect.", "jdk.internal.reflect.", "java.util.stream.",
    "java.util.Optional"
  };

  private static volatile @Nullable LogPolicy loaded;

  private final LogRules rules = LogRules.parse(Contents.read(LogRules.RESOURCE));
  private final Set<String> packages = new HashSet<>(rules.packages);

  /** By identity, since a text that only equals a literal was computed. */
  private final IdentityHashMap<String, Boolean> constants = new IdentityHashMap<>();

  private LogPolicy() {
    for (String constant : rules.constants) {
      constants.put(constant.intern(), true);
    }
  }

  static LogPolicy get() {
    LogPolicy policy = loaded;
    if (policy == null) {
      policy = new LogPolicy();
      loaded = policy;
    }
    return policy;
  }

  /** That of the nearest rule at or above a logger's name. */
  @Nullable Integer floorOf(String logger) {
    Integer floor = rules.floors.get(logger);
    return floor != null || logger.isEmpty() ? floor : floorOf(parentOf(logger));
  }

  boolean isApplications(StackTraceElement frame) {
    return packages.contains(parentOf(frame.getClassName()));
  }

  /** The text, unless messages are withheld and it is no constant. */
  @Nullable String shown(@Nullable String text) {
    return text == null || constants.containsKey(text) ? text : Redaction.quote(text);
  }

  /** A logger's name may also be that of a class. */
  String shownName(String logger) {
    boolean harmless =
        !Redaction.isWithholding()
            || logger.isEmpty()
            || constants.containsKey(logger)
            || isClass(logger);
    return harmless ? logger : Redaction.WITHHELD;
  }

  /** By its binary name, or as source code writes a nested class. */
  private static boolean isClass(String name) {
    StringBuilder file = new StringBuilder(name.replace('.', '/')).append(".class");
    while (Contents.JAR.getEntry(file.toString()) == null) {
      int slash = file.lastIndexOf("/");
      if (slash < 0) {
        return false;
      }
      file.setCharAt(slash, '$');
    }
    return true;
  }

  /** The frame of the code that logs. */
  StackTraceElement caller() {
    StackTraceElement[] frames = new Throwable().getStackTrace();
    int at = 0;
    while (at < frames.length - 1 && passesOn(frames[at])) {
      at++;
    }
    return frames[at];
  }

  private boolean passesOn(StackTraceElement frame) {
    String owner = frame.getClassName();
    // As when a collection is given a reference to a logger's method.
    boolean passes = owner.startsWith("java.") && frame.getMethodName().startsWith("forEach");
    for (String prefix : PASSERS) {
      passes |= owner.startsWith(prefix);
    }
    for (String prefix : rules.facades) {
      passes |= owner.startsWith(prefix);
    }
    return passes;
  }

  static String parentOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }
}
