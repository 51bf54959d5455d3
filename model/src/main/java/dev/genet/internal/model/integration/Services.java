package dev.genet.internal.model.integration;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;

/** Finds the code that integrations add to the build itself, on Genet's own class path. */
public final class Services {
  private Services() {}

  /** In an order that does not depend on the class path's. */
  public static <T> List<T> of(Class<T> service) {
    return ServiceLoader.load(service, service.getClassLoader()).stream()
        .sorted(Comparator.comparing(provider -> provider.type().getName()))
        .map(ServiceLoader.Provider::get)
        .toList();
  }
}
