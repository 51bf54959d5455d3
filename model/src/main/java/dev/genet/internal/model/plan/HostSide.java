package dev.genet.internal.model.plan;

import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * The classes that host.jar puts in the place of the application's.
 *
 * @param proxies by entry class
 * @param opened the superclasses that must let a proxy override their methods
 * @param detours for a framework's method, the integration's that the host calls instead
 * @param redirected the classes that have such calls
 * @param integrationClasses those that run on the host, as they are
 * @param generalizesExceptions whether a callback's exception of a class that cannot enter is sent
 *     as a superclass
 */
public record HostSide(
    SortedMap<String, Proxy> proxies,
    SortedSet<String> opened,
    SortedMap<Symbol, Symbol> detours,
    SortedSet<String> redirected,
    SortedSet<String> integrationClasses,
    boolean generalizesExceptions) {
  public HostSide {
    proxies = Frozen.map(proxies);
    opened = Frozen.set(opened);
    detours = Frozen.map(detours);
    redirected = Frozen.set(redirected);
    integrationClasses = Frozen.set(integrationClasses);
  }

  /**
   * What a proxy has besides its entry methods. Members are in the order of their declarations.
   *
   * @param adapter the class that answers a framework's calls
   * @param extended whether another entry class extends this one
   * @param closed the members that it shows, but the enclave does not offer
   * @param driven those that only the framework calls: the adapter answers, or they refuse
   */
  public record Proxy(
      @Nullable String adapter, boolean extended, List<Operation> closed, List<Operation> driven) {
    public Proxy {
      closed = List.copyOf(closed);
      driven = List.copyOf(driven);
    }
  }

  /** The {@link Proxy#closed} members of all proxies. */
  public List<Operation> closed() {
    return proxies.values().stream().flatMap(proxy -> proxy.closed().stream()).toList();
  }
}
