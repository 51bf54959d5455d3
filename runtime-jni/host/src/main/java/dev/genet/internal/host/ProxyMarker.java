package dev.genet.internal.host;

/** The parameter type of the constructors by which a proxy skips its superclasses' own. */
public final class ProxyMarker {
  private ProxyMarker() {}
}
