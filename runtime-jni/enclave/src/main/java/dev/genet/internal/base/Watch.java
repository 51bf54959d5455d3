package dev.genet.internal.base;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the shredded JDK calls where it lacks something. Like the taint tracker, it belongs to
 * {@code java.base}, since the JDK's code can see no other module.
 */
public final class Watch {
  /** Knows what the build left out. It throws, to keep the JDK from falling back. */
  public interface Listener {
    Error onTrap(String included);

    void onClass(String name);

    void onResource(String path);

    void onService(String name);

    void onMethod(Class<?> owner, String name, Class<?> @Nullable [] parameters);

    void onField(Class<?> owner, String name);

    void onMethods(Class<?> owner);

    void onLinkage(String message);

    void onInstances(Class<?> type);
  }

  /** The JDK and libraries catch exceptions and linkage errors, and fall back. Few catch this. */
  public static final class Trap extends Error {
    private static final long serialVersionUID = 1L;

    public Trap(String message) {
      super(message);
    }
  }

  /** Null while the JVM starts. */
  private static volatile @Nullable Listener listener;

  private static volatile @Nullable Consumer<Object> loggerListener;
  private static volatile boolean anyShutdownHook;

  private Watch() {}

  public static void report(Listener to) {
    listener = to;
  }

  /**
   * Runs before the finalizer's thread starts. That thread would race with the first one to load
   * this class, and the class-data archive would depend on the winner.
   */
  public static void beforeThreads() throws ClassNotFoundException {
    Class.forName("jdk.internal.misc.VM", true, null);
  }

  /**
   * Keeps the graph of modules out of the class-data archive. HotSpot would refuse it, since a
   * cache of the JDK holds a part of it, and since its enums have fields for taint labels.
   */
  public static void afterModules() throws ClassNotFoundException {
    clear("jdk.internal.module.ArchivedModuleGraph", "archivedModuleGraph");
    clear("jdk.internal.module.ArchivedBootLayer", "archivedBootLayer");
  }

  private static void clear(String className, String staticField) throws ClassNotFoundException {
    Class<?> owner = Class.forName(className, false, null);
    RawAccess.putReference(owner, RawAccess.offsetOf(owner, staticField), null);
  }

  /** Stands where code was removed. {@code included} is the class or member that keeps it. */
  public static Error trap(String included) {
    Listener to = listener;
    return to != null ? to.onTrap(included) : new Trap(included.concat(" was shredded"));
  }

  /** Takes a binary or an internal name, also that of an array. */
  public static void className(@Nullable String name) {
    Listener to = listener;
    if (to != null && name != null) {
      boolean isArray = name.startsWith("[") && name.endsWith(";");
      to.onClass(
          (isArray ? name.substring(name.indexOf('L') + 1, name.length() - 1) : name)
              .replace('/', '.'));
    }
  }

  public static void resource(@Nullable String path) {
    Listener to = listener;
    if (to != null && path != null) {
      to.onResource(path);
    }
  }

  public static void service(@Nullable Class<?> type) {
    Listener to = listener;
    if (to != null && type != null) {
      to.onService(type.getName());
    }
  }

  /** After a lookup has failed. */
  public static void method(Class<?> owner, String name, Class<?> @Nullable [] parameters) {
    Listener to = listener;
    if (to != null) {
      to.onMethod(owner, name, parameters);
    }
  }

  /** Before anyone lists its public methods. */
  public static void methods(Class<?> owner) {
    Listener to = listener;
    if (to != null) {
      to.onMethods(owner);
    }
  }

  /** Takes the JVM's words for a method that generated or native code calls in vain. */
  public static void linkage(@Nullable String message) {
    Listener to = listener;
    if (to != null && message != null) {
      to.onLinkage(message);
    }
  }

  public static void field(Class<?> owner, @Nullable String name) {
    Listener to = listener;
    if (to != null && name != null) {
      to.onField(owner, name);
    }
  }

  /** Before a lock gets this owner, or with null loses it. */
  public static void lockOwner(@Nullable Thread owner) {
    WatchedThread.count(owner == null ? -1 : 1);
  }

  /** Before an attempt, which counts even if it fails. */
  public static void readLock() {
    WatchedThread.count(1);
  }

  public static void readUnlock() {
    WatchedThread.count(-1);
  }

  public static void reportLoggers(Consumer<Object> to) {
    loggerListener = to;
  }

  /** Before a logger of {@code java.util.logging} says whether it takes a level. */
  public static void logger(Object asked) {
    Consumer<Object> to = loggerListener;
    if (to != null) {
      to.accept(asked);
    }
  }

  public static void shutdownHook() {
    anyShutdownHook = true;
  }

  public static boolean hasShutdownHooks() {
    return anyShutdownHook;
  }

  /** Before serialization reads or makes any. */
  public static void instances(Class<?> type) {
    Listener to = listener;
    if (to != null) {
      to.onInstances(type);
    }
  }
}
