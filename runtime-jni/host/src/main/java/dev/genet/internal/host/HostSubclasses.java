package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.wire.Refusal;
import java.util.Objects;

/**
 * Subclasses of a proxy that the host makes at run time, as frameworks do to intercept calls. The
 * enclave's object is a plain instance of the entry class, so whatever would skip an override is
 * refused.
 */
public final class HostSubclasses {
  private HostSubclasses() {}

  /**
   * Begins each method of a proxy whose code in the enclave may call a method of its own object.
   */
  public static void refuseAsReceiver(Object receiver, String method) {
    if (isInstance(receiver) && Proxies.handleOf(receiver) != null) {
      throw new EnclaveException(
          method
              + " may call methods of its own object, and in the enclave that would skip the"
              + " overrides of the host's subclass "
              + receiver.getClass().getName()
              + ". Make those methods private or final, or let a class that is no entry class call"
              + " them. [GEN629]");
    }
  }

  static boolean isInstance(Object object) {
    Class<?> proxyClass = Proxies.nearestProxyClass(object.getClass());
    return proxyClass != null && proxyClass != object.getClass();
  }

  static Refusal refusalAsArgument(Object instance) {
    return new Refusal(
        instance.getClass().getName()
            + " is the host's subclass of an entry class, such as a framework makes to intercept"
            + " calls, and the enclave would skip its overrides. Pass the object that it wraps, or"
            + " move the intercepted methods to a class that is no entry class [GEN629]");
  }

  /** Like {@code others}, but lets one instance cross: the one whose inherited method is called. */
  static Handles withReceiver(Object receiver, Handles others) {
    return new Handles() {
      @Override
      public long numberOf(Object proxy) {
        return proxy == receiver
            ? Objects.requireNonNull(Proxies.handleOf(proxy)).number
            : others.numberOf(proxy);
      }

      @Override
      public Object objectOf(long number, Class<?> entryClass) throws ReflectiveOperationException {
        return others.objectOf(number, entryClass);
      }
    };
  }
}
