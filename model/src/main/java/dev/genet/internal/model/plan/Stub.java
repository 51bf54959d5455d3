package dev.genet.internal.model.plan;

import java.util.List;

/**
 * A generated class whose instances stand, in the enclave, for objects that stay on the host.
 *
 * @param types what such an object is an instance of: at most one class, and then interfaces
 * @param methods those that the host offers
 * @param trapped the signatures of the JDK's methods that it neither forwards nor inherits
 */
public record Stub(String name, List<String> types, List<Operation> methods, List<String> trapped) {
  public Stub {
    types = List.copyOf(types);
    methods = List.copyOf(methods);
    trapped = List.copyOf(trapped);
  }
}
