package dev.genet.internal.logging.slf4j.enclave;

import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.helpers.BasicMarkerFactory;

/** Takes the place of {@code MarkerFactory}. Markers cross by their names. */
public final class Markers {
  private static final IMarkerFactory FACTORY = new BasicMarkerFactory();

  private Markers() {}

  public static Marker getMarker(String name) {
    return FACTORY.getMarker(name);
  }

  public static Marker getDetachedMarker(String name) {
    return FACTORY.getDetachedMarker(name);
  }

  public static IMarkerFactory getIMarkerFactory() {
    return FACTORY;
  }
}
