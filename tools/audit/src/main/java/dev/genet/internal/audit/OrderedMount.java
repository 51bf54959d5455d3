package dev.genet.internal.audit;

import java.nio.file.Path;
import java.util.Map;

/**
 * A mount as the launcher's orders give it.
 *
 * @param kind the word that starts its line
 * @param changesKey whether it is sealed, or has a former key
 * @param files the SHA-256 of each trusted file, by its name
 */
record OrderedMount(String kind, String spelling, boolean changesKey, Map<String, String> files) {
  static final Path WORKING_FOLDER = Path.of("/genet/work");

  /** Where Gramine's enclave sees it. */
  Path inside() {
    return WORKING_FOLDER.resolve(spelling).normalize();
  }

  /** Gramine has the host's working directory as descriptor 8. */
  String uri() {
    Path path = Path.of(spelling).normalize();
    return "file:" + Path.of("8").resolve(path);
  }

  /** Whether it is, holds or lies in that path of the enclave's. */
  boolean meets(Path path) {
    return path.startsWith(inside()) || inside().startsWith(path);
  }
}
