package dev.genet.internal.enclave;

/** What every stub implements. Its methods' names cannot clash with the application's. */
public interface Tied {
  HostObject genet$host();

  void genet$host(HostObject tie);
}
