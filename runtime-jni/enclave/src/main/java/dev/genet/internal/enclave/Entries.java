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

  /** Runs a constructor without parameters that the enclave offers, or its shield's. */
  public static Object construct(String untrustedName) throws Throwable {
    return dispatcher().construct(untrustedName);
  }

  private static Dispatcher dispatcher() {
    return Worker.current().dispatcher();
  }
}
