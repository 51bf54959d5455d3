package dev.genet.internal.jvm;

import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What is left of the JDK, with Genet's runtime as one more module.
 *
 * @param modules the files of each, its descriptor among them
 * @param homeFiles the native libraries and data that kept code needs, by their paths in the JDK
 */
public record ClassLibrary(
    SortedMap<String, SortedMap<String, byte[]>> modules, SortedSet<String> homeFiles) {
  public static final String GENET = "dev.genet";
}
