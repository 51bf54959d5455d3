package dev.genet.internal.wire;

import org.jspecify.annotations.Nullable;

/**
 * Runs methods by their numbers. The build generates one subclass for the entry methods, and one
 * for the methods of callbacks.
 */
public abstract class Invoker {
  /** Where the build puts the classes that need no other package. */
  public static final String PACKAGE = "genet.generated.";

  /** The binary name of the one in enclave.jar. */
  public static final String OF_ENCLAVE = PACKAGE + "EntryMethods";

  public static Invoker load(String name, @Nullable ClassLoader loader)
      throws ReflectiveOperationException {
    return Class.forName(name, true, loader)
        .asSubclass(Invoker.class)
        .getConstructor()
        .newInstance();
  }

  /**
   * Returns a result that is a reference, and leaves a primitive one in {@code bits[0]}.
   *
   * @param bits the primitive arguments in their order, each widened to 64 bits
   * @param references any receiver, and then each argument, with null for a primitive
   */
  public abstract @Nullable Object invoke(int method, long[] bits, @Nullable Object[] references)
      throws Throwable;
}
