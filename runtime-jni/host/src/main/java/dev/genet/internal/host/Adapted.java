package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.Boundary;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What an integration's adapter can do with its proxy; see docs/developing.md. */
public final class Adapted {
  private Adapted() {}

  /** How an entry object was made. */
  interface Birth {
    void repeat() throws Throwable;
  }

  /** The constructor of a proxy that has an adapter. */
  public static @Nullable Object construct(
      Gate gate, int method, Object proxy, long[] bits, @Nullable Object @Nullable [] references)
      throws Throwable {
    Object made = gate.construct(method, proxy, bits, references);
    handleOf(proxy).birth =
        () -> {
          Object unused = construct(gate, method, proxy, bits, references);
        };
    return made;
  }

  /** The body of a member that only the framework calls, through the driver. */
  public static RuntimeException driven(String member) {
    return new EnclaveException(
        member
            + " runs only when its framework calls it in the enclave. Call it on the plain class, as"
            + " a unit test does, or move it to another class. [GEN209]");
  }

  /** Makes a driver in the enclave of the proxy. {@code make} gets the proxy's handle. */
  public static <D> D driver(Object proxy, LongFunction<D> make) {
    Handle handle = handleOf(proxy);
    if (handle.connection.isAlive()) {
      D driver = make.apply(handle.number);
      // In a fresh enclave the number would stand for another object.
      if (handleOf(driver).connection == handleOf(proxy).connection) {
        return driver;
      }
    }
    throw new EnclaveException(
        "The enclave of this "
            + proxy.getClass().getName()
            + " has ended. Make a new one. [GEN602]");
  }

  public static boolean isAlive(Object proxy) {
    return handleOf(proxy).connection.isAlive();
  }

  /**
   * Runs the proxy's constructor again, with the same arguments, in the running or a fresh enclave.
   */
  public static void reconstruct(Object proxy) {
    Birth birth = handleOf(proxy).birth;
    String failure = "The " + proxy.getClass().getName() + " cannot be made again";
    if (birth == null) {
      throw new EnclaveException(
          failure + ", because the enclave made it. Construct it on the host. [GEN660]");
    }
    try {
      birth.repeat();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new EnclaveException(failure + ": " + e, e);
    }
  }

  /** Starts a driver's enclave on another thread, unless it is running. */
  public static void startSoon(Class<?> driver) {
    Gate gate = Gate.of(driver);
    if (gate.hasStarted() && !gate.hasEnded()) {
      return;
    }
    Thread starter =
        new Thread(
            () -> {
              try {
                gate.start();
              } catch (EnclaveException failure) {
                // The first call tries again, and reports it.
              }
            },
            "genet-starter");
    starter.setDaemon(true);
    starter.start();
  }

  /** The table of a driver's enclave, which need not be running. */
  public static Boundary boundaryOf(Class<?> driver) {
    return Gate.of(driver).boundary();
  }

  /** The heap that a driver's enclave may use. */
  public static long heapBytesOf(Class<?> driver) {
    return Gate.of(driver).heapBytes();
  }

  public static boolean runsUnderSgx(Class<?> driver) {
    return Gate.of(driver).backend().equals(Backend.SGX.toString());
  }

  /** Whether a driver's enclave travels in the archive of its classes. */
  public static boolean isEmbedded(Class<?> driver) {
    return Gate.of(driver).embedded() != null;
  }

  private static Handle handleOf(Object proxy) {
    Handle handle = Proxies.handleOf(proxy);
    if (handle == null) {
      throw new EnclaveException(
          "This "
              + proxy.getClass().getName()
              + " has no entry object. Make it with a constructor. [GEN660]");
    }
    return handle;
  }
}
