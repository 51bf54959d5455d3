package dev.genet.internal.enclave;

import dev.genet.InputRejectedException;
import dev.genet.internal.wire.Refusal;

/** Where a driver gets the entry object that the host names. Call it on the thread of a call. */
public final class Entries {
  private Entries() {}

  public static Object byHandle(long untrustedHandle) {
    try {
      return dispatcher().entryObject(untrustedHandle);
    } catch (Refusal e) {
      throw new InputRejectedException("The enclave has no such entry object. [GEN602]");
    }
  }

  /** Makes entry objects of one class, on any thread. */
  public interface Maker {
    Object make() throws Throwable;
  }

  /** Runs a constructor without parameters that the enclave offers, or its shield's. */
  public static Maker makerOf(String untrustedName) {
    Dispatcher dispatcher = dispatcher();
    return () -> dispatcher.construct(untrustedName);
  }

  private static Dispatcher dispatcher() {
    return Worker.current().dispatcher();
  }
}
