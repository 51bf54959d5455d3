package dev.genet.internal.wire;

/**
 * Names what the build removed, for the index by which the enclave tells "shredded" from "never
 * existed". The index holds only hashes, in ascending order, so shredded names stay out of
 * enclave.jar. Classes go by binary name.
 */
public final class ShreddedKeys {
  public static final String RESOURCE = "META-INF/genet/shredded.bin";

  /**
   * Lines of a class or resource, a space, and the text of the rule that keeps it or excludes it.
   */
  public static final String NAMED = "META-INF/genet/named.txt";

  /** The manifest without its digests, which are many. */
  public static final String PACKAGES = "META-INF/genet/packages.txt";

  /** A line for each file in {@link #WHOLE_FOLDER}. Absent if there is none. */
  public static final String WHOLE = "META-INF/genet/whole.txt";

  /** The folder of {@code runtime/} that has the JARs which check their own bytes. */
  public static final String WHOLE_FOLDER = "whole";

  /** A list that reflection returns, and that shredding may have shortened. */
  public enum Listing {
    FIELDS,
    METHODS,
    CONSTRUCTORS,
    CLASSES,
    NEST
  }

  private ShreddedKeys() {}

  public static long ofClass(String name) {
    return hash("class " + name);
  }

  /** A class that is present, but whose methods were kept as if it had no instances. */
  public static long ofInstances(String name) {
    return hash("new " + name);
  }

  /** A service whose providers in the JDK were left out. */
  public static long ofService(String name) {
    return hash("service " + name);
  }

  public static long ofResource(String path) {
    return hash("resource " + path);
  }

  /** Says that so many more rules for classes of the package are better given as one pattern. */
  public static long ofPattern(String packageName, int rules) {
    return hash("pattern " + rules + ' ' + packageName);
  }

  public static long ofField(String owner, String name) {
    return hash("field " + owner + '#' + name);
  }

  /** {@code parameters} is a method descriptor up to its closing parenthesis. */
  public static long ofMethod(String owner, String name, String parameters) {
    return hash("method " + owner + '#' + name + parameters);
  }

  public static long ofListing(String owner, Listing listing, boolean publicOnly) {
    return hash(listing + (publicOnly ? " public " : " declared ") + owner);
  }

  /** Where enclave.jar keeps a resource that an earlier JAR has too. The first such copy is 2. */
  public static String laterCopy(String path, int copy) {
    return "META-INF/genet/copies/" + copy + '/' + path;
  }

  /** FNV-1a over chars. */
  private static long hash(String key) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < key.length(); i++) {
      hash = (hash ^ key.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }
}
