package dev.genet.internal.model.classpath;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.jar.Manifest;

/** A JAR or folder of the class path. Paths in it use forward slashes. */
public interface Container extends Closeable {
  Path path();

  /** Its name in reports, which is the same wherever the build runs. */
  String label();

  /** All its files, as the enclave's JVM sees them. */
  SortedSet<String> files();

  byte[] read(String file);

  /** Only a JAR has one that is not empty. It lacks the sections of single files. */
  default Manifest manifest() {
    return new Manifest();
  }

  default boolean isFolder() {
    return false;
  }

  /** Whether it is the one file at {@link #path}, and shows what that holds. */
  default boolean isArchive() {
    return false;
  }

  /** Most hold nothing open. */
  @Override
  default void close() throws IOException {}
}
